#include "harness/worker/module/side.h"

#include "harness/protocol/value.h"
#include "harness/worker/heartbeat.h"
#include "results/support/selection.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *find_axis(const struct named_text *axes, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (axis_names_match(axes[i].name, name))
            return axes[i].text;
    return NULL;
}

const char *side_axis(const struct side *side, const char *name)
{
    const char *value = find_axis(side->request->axes.items, side->request->axes.count, name);
    return value ? value : find_axis(side->tuning, side->tuning_count, name);
}

static void choose_tuning(struct side *side, const wm_axis *axes, size_t count)
{
    int sm = (int)(side->device->gpu.figures.sm_version / 10);
    const wm_tuned *tuned =
        wm_find_tuned(side->benchmark->tuned, side->device->is_host ? WM_HOST_SM : sm,
                      side->row.type, side->row.elements);
    for (size_t i = 0; i < count && side->tuning_count < WM_MAX_TUNING_AXES; i++) {
        if (axes[i].kind != WM_AXIS_TUNING)
            continue;
        int64_t value =
            tuned ? tuned->values[side->tuning_count] : strtoll(axes[i].values, NULL, 10);
        side->tuning[side->tuning_count++] =
            (struct named_text){axes[i].name, arena_format(side->arena, "%" PRId64, value)};
    }
}

void side_start(struct side *side, const struct module *module)
{
    side->row = (wm_row){.services = &side_services,
                         .seed = side->sampling->seed,
                         .in = side->in,
                         .out = side->out,
                         .stream = side->device->stream};
    const wm_axis *axes = module->axes;
    size_t count = module->axis_count;
    for (size_t i = 0; i < count; i++) {
        const char *value = side_axis(side, axes[i].name);
        if (axes[i].kind == WM_AXIS_TYPE && value)
            side->row.type_count += type_from_name(value, &side->types[side->row.type_count]);
    }
    side->row.types = side->types;
    side->row.type = side->row.type_count ? side->types[0] : WM_I32;
    const char *elements = side_axis(side, ELEMENTS_AXIS);
    side->row.elements = elements ? strtoull(elements, NULL, 10) : 0;
    choose_tuning(side, axes, count);
    pool_start_row(side->pool);
}

bool side_wait(struct side *side)
{
    heartbeat();
    const char *fault = side->device->wait();
    const char *(*launch_error)(void) = side->benchmark->launch_error;
    const char *launch = launch_error && !side->device->is_host ? launch_error() : NULL;
    if (fault)
        visit_end(side->visit, ROW_ERROR, "device error: %s", fault);
    if (launch)
        visit_end(side->visit, ROW_ERROR, "CUDA error: %s", launch);
    return side->visit->state == ROW_MEASURED;
}

bool side_call(struct side *side, wm_hook hook)
{
    if (hook && side->visit->state == ROW_MEASURED)
        hook(&side->row);
    return side_wait(side);
}

bool side_call_apart(struct side *side, wm_hook hook)
{
    const size_t peak_bytes = side->pool->peak_bytes;
    const bool done = side_call(side, hook);
    side->pool->peak_bytes = peak_bytes;
    return done;
}

static bool output_is_sound(const struct layout *layout, const wm_buffer *output)
{
    int source = output->starts_as;
    int counter = output->counted_by;
    return (source < 0 || (source < layout->input_count &&
                           buffer_bytes(&layout->inputs[source]) == buffer_bytes(output))) &&
           (counter < 0 ||
            (counter < layout->output_count && layout->outputs[counter].type == WM_I64 &&
             layout->outputs[counter].count == 1));
}

static bool range_is_sound(const wm_buffer *input)
{
    const wm_type type = input->type;
    if (is_opaque(type))
        return input->low == 0 && input->high == 0;
    const double limit =
        wm_is_float(type)
            ? wm_highest(type).real
            : ldexp(1, (int)fmin(8.0 * (double)wm_size_of(type), 64) - !wm_is_unsigned(type));
    return input->low <= input->high && input->low >= (wm_is_unsigned(type) ? 0 : -limit) &&
           (wm_is_float(type) ? input->high <= limit : input->high < limit);
}

static bool shape_is_sound(const wm_buffer *input)
{
    return (unsigned)input->shape <= WM_LOW_ENTROPY &&
           (input->shape != WM_LOW_ENTROPY || input->variety <= 64) &&
           (!is_opaque(input->type) || input->shape == WM_UNIFORM || input->shape == WM_FEW_UNIQUE);
}

static bool tolerances_are_sound(struct side *side, const wm_buffer *buffers, int count)
{
    const bool are_inputs = buffers == side->layout.inputs;
    for (int i = 0; i < count; i++) {
        const struct match_rule rule = match_rule_of(&buffers[i]);
        if (are_inputs ? has_tolerance(&rule) : !tolerance_applies(&rule))
            return visit_end(side->visit, ROW_ERROR,
                             "%s %d: a tolerance needs an output of floats, and a finite value "
                             "that is not negative",
                             are_inputs ? "input" : "output", i);
    }
    return true;
}

static bool layout_is_sound(struct side *side)
{
    struct layout *layout = &side->layout;
    if (!tolerances_are_sound(side, layout->inputs, layout->input_count) ||
        !tolerances_are_sound(side, layout->outputs, layout->output_count))
        return false;
    for (int i = 0; i < layout->input_count; i++)
        if (!shape_is_sound(&layout->inputs[i]))
            return visit_end(side->visit, ROW_ERROR, "input %d cannot have its shape", i);
    for (int i = 0; i < layout->input_count; i++)
        if (!range_is_sound(&layout->inputs[i]))
            return visit_end(side->visit, ROW_ERROR,
                             "input %d: low and high are no range of its type", i);
    for (int i = 0; i < layout->output_count; i++)
        if (!output_is_sound(layout, &layout->outputs[i]))
            return visit_end(side->visit, ROW_ERROR,
                             "output %d: starts_as needs an input of the same size, and "
                             "counted_by a result of one WM_I64",
                             i);
    if (side->benchmark->flags & WM_IN_PLACE &&
        (!layout->input_count || !layout->output_count ||
         buffer_bytes(layout->inputs) != buffer_bytes(layout->outputs)))
        return visit_end(side->visit, ROW_ERROR,
                         "WM_IN_PLACE needs a first input and a first output of one size");
    return true;
}

bool side_describe(struct side *side, unsigned probe)
{
    struct layout *layout = &side->layout;
    layout->input_count = layout->output_count = 0;
    layout->plant_count = layout->answer_count = 0;
    side->row.probe = probe;
    side->row.bytes_moved = WM_ALL_BYTES;
    side->benchmark->problem->describe(&side->row);
    return side->visit->state == ROW_MEASURED && layout_is_sound(side);
}

struct pattern side_pattern(const struct side *side, int input)
{
    const wm_buffer *buffer = &side->layout.inputs[input];
    return (struct pattern){
        buffer->type,   buffer->count, random_bits(side->sampling->seed, buffer->sequence),
        buffer->low,    buffer->high,  buffer->shape,
        buffer->variety};
}

size_t buffer_bytes(const wm_buffer *buffer)
{
    return buffer->count * wm_size_of(buffer->type);
}

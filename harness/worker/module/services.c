/* What a benchmark can ask of the harness. A wrong call makes an error row, and never ends the
 * process. */
#include "harness/worker/module/side.h"

#include "harness/protocol/value.h"
#include "results/support/selection.h"

#include <math.h>
#include <string.h>

static struct side *side_of(const wm_row *row)
{
    return (struct side *)row;
}

static const char *string_axis(const wm_row *row, const char *name)
{
    const char *value = side_axis(side_of(row), name);
    if (!value)
        visit_end(side_of(row)->visit, ROW_ERROR, "the benchmark has no axis %s", name);
    return value ? value : "";
}

static int64_t int_axis(const wm_row *row, const char *name)
{
    int64_t value = 0;
    if (!parse_integer(string_axis(row, name), &value))
        visit_end(side_of(row)->visit, ROW_ERROR, "the axis %s holds no integer", name);
    return value;
}

static double float_axis(const wm_row *row, const char *name)
{
    double value = 0;
    if (!parse_real(string_axis(row, name), &value))
        visit_end(side_of(row)->visit, ROW_ERROR, "the axis %s holds no number", name);
    return value;
}

static wm_type type_axis(const wm_row *row, const char *name)
{
    wm_type type = WM_I32;
    if (!type_from_name(string_axis(row, name), &type))
        visit_end(side_of(row)->visit, ROW_ERROR, "the axis %s holds no type", name);
    return type;
}

static wm_buffer *add_buffer(wm_row *row, wm_role role, wm_type type, uint64_t count)
{
    struct side *side = side_of(row);
    struct layout *layout = &side->layout;
    int *used = role == WM_ROLE_INPUT ? &layout->input_count : &layout->output_count;
    if (*used == MAX_BUFFERS || ((unsigned)type > WM_F8_E5M2 && (int)type <= WM_OPAQUE_FIRST_))
        visit_end(side->visit, ROW_ERROR,
                  "a problem has at most %d inputs and %d outputs, each of a wm_type", MAX_BUFFERS,
                  MAX_BUFFERS);
    else if (count > SIZE_MAX / 4 / wm_size_of(type))
        visit_end(side->visit, ROW_SKIPPED, "does not fit in memory: %g elements", (double)count);
    else if (role == WM_ROLE_RESULT && count * wm_size_of(type) > MAX_RESULT_BYTES)
        visit_end(side->visit, ROW_ERROR, "a result has at most %d bytes; use wm_output",
                  MAX_RESULT_BYTES);
    if (side->visit->state != ROW_MEASURED)
        return &side->refused_buffer;

    int index = (*used)++;
    wm_buffer *buffer = role == WM_ROLE_INPUT ? &layout->inputs[index] : &layout->outputs[index];
    *buffer = (wm_buffer){.type = type,
                          .count = count,
                          .sequence = (uint32_t)index,
                          .starts_as = -1,
                          .counted_by = -1};
    if (role != WM_ROLE_INPUT)
        layout->is_result[index] = role == WM_ROLE_RESULT;
    return buffer;
}

static bool holds(const struct side *side, const char *service, const wm_buffer *buffers, int count,
                  int buffer, uint64_t index)
{
    if (buffer < 0 || buffer >= count || index >= buffers[buffer].count)
        return visit_end(side->visit, ROW_ERROR, "%s: buffer %d has no element %llu", service,
                         buffer, (unsigned long long)index);
    return !is_opaque(buffers[buffer].type) ||
           visit_end(side->visit, ROW_ERROR, "%s: buffer %d is opaque", service, buffer);
}

static wm_value element(const wm_row *row, int input, uint64_t index)
{
    const struct side *side = side_of(row);
    if (!holds(side, "wm_element", side->layout.inputs, side->layout.input_count, input, index))
        return wm_integer(0);
    struct pattern pattern = side_pattern(side, input);
    if (!wm_is_float(pattern.type))
        return wm_integer(pattern_integer(&pattern, index, wm_size_of(pattern.type)));
    const struct element rounded =
        element_from_value(pattern.type, (wm_value){.real = pattern_real(&pattern, index)});
    return element_value(pattern.type, &rounded);
}

static void place(struct side *side, struct placed_value *list, size_t *count,
                  struct placed_value item)
{
    if (*count == MAX_PLANTS)
        visit_end(side->visit, ROW_ERROR, "at most %d values can be planted, and %d expected",
                  MAX_PLANTS, MAX_PLANTS);
    else
        list[(*count)++] = item;
}

static void plant(wm_row *row, int input, uint64_t index, wm_value value)
{
    struct side *side = side_of(row);
    struct layout *layout = &side->layout;
    if (holds(side, "wm_plant", layout->inputs, layout->input_count, input, index))
        place(side, layout->plants, &layout->plant_count,
              (struct placed_value){input, index, value});
}

static void expect(wm_row *row, int output, uint64_t index, wm_value value)
{
    struct side *side = side_of(row);
    struct layout *layout = &side->layout;
    if (holds(side, "wm_expect", layout->outputs, layout->output_count, output, index))
        place(side, layout->answers, &layout->answer_count,
              (struct placed_value){output, index, value});
}

static void *borrow(wm_row *row, size_t bytes)
{
    struct side *side = side_of(row);
    void *memory = pool_borrow(side->device, side->pool, bytes, side->sampling->profile);
    if (!memory && side_wait(side))
        visit_lacks_memory(
            side->visit, arena_format(side->arena, "%.3g GiB of scratch", (double)bytes * 0x1p-30));
    return memory;
}

static void give_back(wm_row *row, void *memory)
{
    pool_give_back(side_of(row)->pool, memory);
}

static void reserve_scratch(wm_row *row, size_t bytes)
{
    give_back(row, row->scratch);
    row->scratch = borrow(row, bytes);
    row->scratch_bytes = row->scratch ? bytes : 0;
    if (row->scratch)
        side_of(row)->device->set(row->scratch, 0, bytes);
}

static void skip(wm_row *row, const char *reason)
{
    visit_end(side_of(row)->visit, ROW_SKIPPED, "%s", reason ? reason : "no reason given");
}

static void fail(wm_row *row, const char *reason)
{
    visit_end(side_of(row)->visit, ROW_ERROR, "%s", reason ? reason : "no reason given");
}

static void figure(wm_row *row, const char *name, double value)
{
    struct side *side = side_of(row);
    struct visit *visit = side->visit;
    /* Probes are never timed, so their figures describe nothing in the row. */
    if (row->probe)
        return;
    for (size_t i = 0; i < visit->figure_count; i++) {
        if (!strcmp(visit->figures[i].name, name)) {
            visit->figures[i].value = value;
            return;
        }
    }
    if (visit->figure_count == MAX_FIGURES)
        visit_end(side->visit, ROW_ERROR, "a row has at most %d figures", MAX_FIGURES);
    else
        *ARENA_APPEND(side->arena, visit->figures, visit->figure_count) =
            (struct figure){.name = arena_text(side->arena, name), .value = value};
}

static void saw_error(wm_row *row, double error)
{
    struct visit *visit = side_of(row)->visit;
    if (!isfinite(error))
        visit_end(visit, ROW_ERROR, "an error of %g was seen", error);
    if (!row->probe) {
        visit->largest_error = fmax(visit->largest_error, fabs(error));
        visit->has_largest_error = true;
    }
}

const wm_services side_services = {
    .int_axis = int_axis,
    .float_axis = float_axis,
    .string_axis = string_axis,
    .add_buffer = add_buffer,
    .element = element,
    .plant = plant,
    .expect = expect,
    .reserve_scratch = reserve_scratch,
    .borrow = borrow,
    .give_back = give_back,
    .skip = skip,
    .fail = fail,
    .figure = figure,
    .type_axis = type_axis,
    .saw_error = saw_error,
};

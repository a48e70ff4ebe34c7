#include "harness/worker/module/workspace.h"

#include <stdlib.h>
#include <string.h>

/* Each buffer's guards differ, so that reading past two equal inputs finds a mismatch. */
enum { INPUT_GUARD_BYTE = 0xb0, OUTPUT_GUARD_BYTE = 0xd0 };

static size_t misalignment(const struct side *side, const wm_buffer *buffer, int array)
{
    const char *offset = side_axis(side, OFFSET_AXIS);
    const char *skew = side_axis(side, SKEW_AXIS);
    size_t elements = (offset ? strtoull(offset, NULL, 10) : 0) +
                      (skew ? strtoull(skew, NULL, 10) * (size_t)array : 0);
    return elements * wm_size_of(buffer->type) % BUFFER_ALIGNMENT;
}

static bool reserve_all(struct workspace *workspace, const struct side *side, bool with_expected)
{
    const struct layout *layout = &side->layout;
    const struct device *device = workspace->device;
    struct region_request request = {.exact = side->sampling->profile};
    int array = 0;
    for (int i = 0; i < layout->input_count; i++) {
        struct input *input = &workspace->inputs[i];
        request.bytes = buffer_bytes(&layout->inputs[i]);
        request.misalignment = misalignment(side, &layout->inputs[i], array++);
        request.guard_byte = INPUT_GUARD_BYTE + i;
        if (request.exact || request.bytes != input->region.bytes ||
            request.misalignment != (uintptr_t)input->region.data % BUFFER_ALIGNMENT)
            input->filled_at = NULL;
        if (!region_reserve(device, &input->region, request))
            return false;
    }
    for (int i = 0; i < layout->output_count; i++) {
        request.bytes = buffer_bytes(&layout->outputs[i]);
        request.misalignment =
            layout->is_result[i] ? 0 : misalignment(side, &layout->outputs[i], array++);
        request.guard_byte = OUTPUT_GUARD_BYTE + i;
        struct region_request plain = {.bytes = request.bytes};
        if (!region_reserve(device, &workspace->outputs[i], request) ||
            (with_expected && !region_reserve(device, &workspace->expected[i], plain)))
            return false;
    }
    return true;
}

static void release_all(struct workspace *workspace)
{
    for (int i = 0; i < MAX_BUFFERS; i++) {
        region_release(workspace->device, &workspace->inputs[i].region);
        region_release(workspace->device, &workspace->outputs[i]);
        region_release(workspace->device, &workspace->expected[i]);
    }
    pool_trim(workspace->device, &workspace->pool);
}

static bool skip_for_size(struct side *side, bool with_expected)
{
    double bytes = 0;
    for (int i = 0; i < side->layout.input_count; i++)
        bytes += (double)buffer_bytes(&side->layout.inputs[i]);
    for (int i = 0; i < side->layout.output_count; i++)
        bytes += (double)buffer_bytes(&side->layout.outputs[i]) * (with_expected ? 2 : 1);
    return side_wait(side) &&
           visit_lacks_memory(side->visit,
                              arena_format(side->arena, "%.3g GiB of buffers", bytes * 0x1p-30));
}

static bool patterns_match(const struct pattern *one, const struct pattern *other)
{
    return one->type == other->type && one->count == other->count && one->key == other->key &&
           one->low == other->low && one->high == other->high && one->shape == other->shape &&
           one->variety == other->variety;
}

static bool reshape_inputs(struct workspace *workspace, struct side *side)
{
    const wm_problem *problem = side->benchmark->problem;
    void *inputs[MAX_BUFFERS];
    if (workspace->device->is_host && !problem->make_inputs)
        return visit_end(side->visit, ROW_ERROR,
                         "on the host, make_device_inputs needs a make_inputs");
    if (workspace->device->is_host || !problem->make_device_inputs)
        return workspace_call_on_host(workspace, side, problem->make_inputs, NULL);
    for (int i = 0; i < MAX_BUFFERS; i++)
        side->in[i] = inputs[i] = workspace->inputs[i].region.data;
    side->row.out = inputs;
    const bool done = side_call_apart(side, problem->make_device_inputs);
    side->row.out = side->out;
    return done;
}

static bool fill_inputs(struct workspace *workspace, struct side *side)
{
    const struct device *device = workspace->device;
    const bool reshapes =
        side->benchmark->problem->make_inputs || side->benchmark->problem->make_device_inputs;
    bool stale[MAX_BUFFERS];
    const int count = side->layout.input_count;
    for (int i = 0; i < count; i++) {
        struct input *input = &workspace->inputs[i];
        struct pattern pattern = side_pattern(side, i);
        stale[i] = reshapes || input->filled_at != input->region.data ||
                   !patterns_match(&pattern, &input->pattern);
        if (stale[i])
            device->fill(input->region.data, &pattern);
        input->pattern = pattern;
        input->filled_at = reshapes ? NULL : input->region.data;
    }
    if (reshapes && !reshape_inputs(workspace, side))
        return false;
    for (int i = 0; i < count; i++) {
        struct input *input = &workspace->inputs[i];
        if (stale[i])
            input->checksum = device->checksum(input->region.data, input->region.bytes);
    }
    return side_wait(side);
}

bool workspace_prepare(struct workspace *workspace, struct side *side, bool with_expected)
{
    if (!reserve_all(workspace, side, with_expected)) {
        /* What earlier rows left may be in the way. */
        release_all(workspace);
        if (!reserve_all(workspace, side, with_expected)) {
            release_all(workspace);
            return skip_for_size(side, with_expected);
        }
    }
    return fill_inputs(workspace, side);
}

struct region *workspace_output(struct workspace *workspace, const struct side *side, int output)
{
    bool on_host = side->layout.is_result[output] && side->benchmark->flags & WM_RESULT_ON_HOST;
    return on_host ? &workspace->host_results[output] : &workspace->outputs[output];
}

bool workspace_attach(struct workspace *workspace, struct side *side)
{
    for (int i = 0; i < side->layout.input_count; i++)
        side->in[i] = workspace->inputs[i].region.data;
    for (int i = 0; i < side->layout.output_count; i++) {
        struct region *region = workspace_output(workspace, side, i);
        struct region_request request = {.bytes = buffer_bytes(&side->layout.outputs[i]),
                                         .guard_byte = OUTPUT_GUARD_BYTE,
                                         .mapped = true};
        if (region == &workspace->host_results[i] &&
            !region_reserve(workspace->device, region, request))
            return visit_end(side->visit, ROW_ERROR, "no host memory for a result");
        side->out[i] = region->data;
    }
    return true;
}

void workspace_plant(struct workspace *workspace, const struct layout *layout)
{
    const struct device *device = workspace->device;
    while (workspace->displaced_count) {
        struct displaced_element *last = &workspace->displaced[--workspace->displaced_count];
        device->copy(last->address, last->element.bytes, last->bytes);
    }
    struct element planted[MAX_PLANTS];
    for (size_t i = 0; layout && i < layout->plant_count; i++) {
        const struct placed_value *plant = &layout->plants[i];
        wm_type type = layout->inputs[plant->buffer].type;
        struct displaced_element *old = &workspace->displaced[workspace->displaced_count++];
        old->bytes = wm_size_of(type);
        old->address = workspace->inputs[plant->buffer].region.data + plant->index * old->bytes;
        planted[i] = element_from_value(type, plant->value);
        device->copy(old->element.bytes, old->address, old->bytes);
        device->copy(old->address, planted[i].bytes, old->bytes);
    }
    device->wait_for_stream();
}

int output_source(const struct side *side, int output)
{
    bool in_place = output == 0 && side->benchmark->flags & WM_IN_PLACE;
    return in_place ? 0 : side->layout.outputs[output].starts_as;
}

void workspace_restore(const struct workspace *workspace, const struct side *side)
{
    for (int i = 0; i < side->layout.output_count; i++) {
        int source = output_source(side, i);
        if (source >= 0)
            workspace->device->copy(side->out[i], side->in[source],
                                    workspace->inputs[source].region.bytes);
    }
}

int workspace_changed_input(struct workspace *workspace, const struct layout *layout)
{
    workspace_plant(workspace, NULL);
    for (int i = 0; i < layout->input_count; i++) {
        const struct input *input = &workspace->inputs[i];
        if (workspace->device->checksum(input->region.data, input->region.bytes) != input->checksum)
            return i;
    }
    return -1;
}

static bool reserve_on_host(struct side *side, struct region *region, const wm_buffer *buffer)
{
    struct region_request request = {.bytes = buffer_bytes(buffer)};
    return region_reserve(&host_device, region, request) ||
           visit_lacks_memory(side->visit, "the host cannot hold a copy of the buffers");
}

bool workspace_call_on_host(struct workspace *workspace, struct side *side, wm_hook hook,
                            struct region *outputs)
{
    const struct device *device = workspace->device;
    const struct layout *layout = &side->layout;
    struct region copies[MAX_BUFFERS] = {0};
    void *in[MAX_BUFFERS] = {0};
    void *out[MAX_BUFFERS] = {0};
    for (int i = 0; i < layout->input_count; i++) {
        in[i] = workspace->inputs[i].region.data;
        if (!device->is_host && reserve_on_host(side, &copies[i], &layout->inputs[i])) {
            device->copy(copies[i].data, in[i], copies[i].bytes);
            in[i] = copies[i].data;
        }
    }
    for (int i = 0; outputs && i < layout->output_count && side_wait(side); i++) {
        int source = layout->outputs[i].starts_as;
        if (!outputs[i].data && reserve_on_host(side, &outputs[i], &layout->outputs[i]) &&
            source >= 0 && in[source])
            memcpy(outputs[i].data, in[source], outputs[i].bytes);
        out[i] = outputs[i].data;
    }

    side->row.in = (const void *const *)in;
    side->row.out = outputs ? out : in;
    bool done = side_wait(side) && side_call(side, hook);
    side->row.in = side->in;
    side->row.out = side->out;

    for (int i = 0; i < layout->input_count; i++) {
        if (done && !outputs && copies[i].data)
            device->copy(workspace->inputs[i].region.data, copies[i].data, copies[i].bytes);
        device->wait_for_stream();
        region_release(&host_device, &copies[i]);
    }
    return done;
}

bool workspace_check_on_host(struct workspace *workspace, struct side *side, wm_hook check)
{
    struct region copies[MAX_BUFFERS] = {0};
    const int count = side->layout.output_count;
    for (int i = 0; i < count && reserve_on_host(side, &copies[i], &side->layout.outputs[i]); i++)
        workspace->device->copy(copies[i].data, workspace->outputs[i].data, copies[i].bytes);
    const bool done = side_wait(side) && workspace_call_on_host(workspace, side, check, copies);
    for (int i = 0; i < count; i++)
        region_release(&host_device, &copies[i]);
    return done;
}

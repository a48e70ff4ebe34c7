#include "harness/worker/module/expected.h"

#include <inttypes.h>

enum { MAX_AUDITED_ELEMENTS = 1 << 17 };

static wm_hook device_reference(const struct side *side)
{
    return side->device->is_host ? NULL : side->benchmark->problem->device_reference;
}

bool has_expected(const struct side *side)
{
    return side->layout.output_count && (side->layout.answer_count || device_reference(side) ||
                                         side->benchmark->problem->reference);
}

static bool is_stated(const struct layout *layout, int output, uint64_t index)
{
    for (size_t i = 0; i < layout->answer_count; i++)
        if (layout->answers[i].buffer == output && layout->answers[i].index == index)
            return true;
    return false;
}

static bool use_stated_answers(struct workspace *workspace, struct side *side)
{
    const struct layout *layout = &side->layout;
    for (int output = 0; output < layout->output_count; output++)
        for (uint64_t i = 0; i < layout->outputs[output].count; i++)
            if (!is_stated(layout, output, i))
                return visit_end(side->visit, ROW_ERROR,
                                 "wm_expect leaves out element %" PRIu64 " of output %d", i,
                                 output);
    struct element elements[MAX_PLANTS];
    for (size_t i = 0; i < layout->answer_count; i++) {
        const struct placed_value *answer = &layout->answers[i];
        wm_type type = layout->outputs[answer->buffer].type;
        size_t size = wm_size_of(type);
        elements[i] = element_from_value(type, answer->value);
        workspace->device->copy(workspace->expected[answer->buffer].data + answer->index * size,
                                elements[i].bytes, size);
    }
    return side_wait(side);
}

static bool use_device_reference(struct workspace *workspace, struct side *side)
{
    void *out[MAX_BUFFERS] = {0};
    for (int i = 0; i < side->layout.output_count; i++) {
        int source = side->layout.outputs[i].starts_as;
        out[i] = workspace->expected[i].data;
        if (source >= 0)
            workspace->device->copy(out[i], side->in[source], workspace->expected[i].bytes);
    }
    side->row.out = out;
    bool done = side_call_apart(side, device_reference(side));
    side->row.out = side->out;
    return done;
}

static bool agrees(struct workspace *workspace, struct side *side, int output,
                   const struct region *by_reference)
{
    const struct region *by_shortcut = &workspace->expected[output];
    void *copy = arena_array(side->arena, by_shortcut->bytes, 1);
    workspace->device->copy(copy, by_shortcut->data, by_shortcut->bytes);
    workspace->device->wait_for_stream();
    struct match_rule rule = expected_rule(workspace, &side->layout, output);
    uint64_t index = host_device.find_mismatch(copy, by_reference->data, &rule);
    return index == NOT_FOUND ||
           visit_end(side->visit, ROW_ERROR,
                     "the problem is at fault: its %s and its reference differ at element "
                     "%" PRIu64 " of output %d, probe %u",
                     side->layout.answer_count ? "wm_expect" : "device_reference", index, output,
                     side->row.probe);
}

static bool use_reference(struct workspace *workspace, struct side *side, bool only_to_audit)
{
    struct region outputs[MAX_BUFFERS] = {0};
    bool done =
        workspace_call_on_host(workspace, side, side->benchmark->problem->reference, outputs);
    for (int i = 0; i < side->layout.output_count; i++) {
        if (done && only_to_audit)
            done = agrees(workspace, side, i, &outputs[i]);
        else if (done)
            workspace->device->copy(workspace->expected[i].data, outputs[i].data, outputs[i].bytes);
        workspace->device->wait_for_stream();
        region_release(&host_device, &outputs[i]);
    }
    return done;
}

static bool is_small(const struct layout *layout)
{
    bool small = true;
    for (int i = 0; i < layout->input_count; i++)
        small &= layout->inputs[i].count <= MAX_AUDITED_ELEMENTS;
    for (int i = 0; i < layout->output_count; i++)
        small &= layout->outputs[i].count <= MAX_AUDITED_ELEMENTS;
    return small;
}

bool compute_expected(struct workspace *workspace, struct side *side, bool audit)
{
    if (!side->layout.answer_count && !device_reference(side)) {
        if (!side->benchmark->problem->reference)
            return visit_end(side->visit, ROW_ERROR, "probe %u expects nothing", side->row.probe);
        return use_reference(workspace, side, false);
    }
    bool done = side->layout.answer_count ? use_stated_answers(workspace, side)
                                          : use_device_reference(workspace, side);
    if (done && audit && side->benchmark->problem->reference && is_small(&side->layout))
        return use_reference(workspace, side, true);
    return done;
}

struct match_rule expected_rule(const struct workspace *workspace, const struct layout *layout,
                                int output)
{
    const wm_buffer *buffer = &layout->outputs[output];
    uint64_t count = buffer->count;
    if (buffer->counted_by >= 0) {
        workspace->device->copy(&count, workspace->expected[buffer->counted_by].data, sizeof count);
        workspace->device->wait_for_stream();
    }
    struct match_rule rule = match_rule_of(buffer);
    rule.count = count < buffer->count ? count : buffer->count;
    return rule;
}

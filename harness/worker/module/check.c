#include "harness/worker/module/check.h"

#include "harness/worker/module/expected.h"

#include <inttypes.h>
#include <string.h>

/* Two poisons, so that no right answer can equal both. As floats both are huge, which no
 * tolerance takes for a value near zero. */
static int poison_byte(enum check_moment moment)
{
    return moment == BEFORE_TIMING ? 0xfe : 0x7e;
}

bool check_reject(const struct inspection *inspection, const char *finding)
{
    struct side *side = inspection->side;
    /* After a device error every buffer reads as damaged. */
    if (!side_wait(side))
        return false;
    static const char *const moments[] = {"before timing", "in a timed call", "after timing"};
    unsigned probe = side->row.probe;
    const char *when = moments[inspection->moment];
    if (probe)
        when = arena_format(side->arena, "on probe %u", probe);
    side->visit->check = CHECK_FAILED;
    return visit_end(side->visit, ROW_ERROR, "wrong result %s: %s", when, finding);
}

void check_poison(const struct inspection *inspection)
{
    struct workspace *workspace = inspection->workspace;
    for (int i = 0; i < inspection->side->layout.output_count; i++) {
        struct region *region = workspace_output(workspace, inspection->side, i);
        const struct device *owner = region->mapped ? &host_device : workspace->device;
        if (output_source(inspection->side, i) < 0)
            owner->set(region->data, poison_byte(inspection->moment), region->bytes);
    }
    workspace_restore(workspace, inspection->side);
}

void check_poison_and_undo(const struct inspection *inspection)
{
    struct workspace *workspace = inspection->workspace;
    const struct device *device = workspace->device;
    struct region kept[MAX_BUFFERS] = {0};
    const int count = inspection->side->layout.output_count;
    for (int i = 0; i < count; i++) {
        const struct region *output = workspace_output(workspace, inspection->side, i);
        if (region_reserve(&host_device, &kept[i], (struct region_request){.bytes = output->bytes}))
            device->copy(kept[i].data, output->data, output->bytes);
    }
    device->wait_for_stream();
    check_poison(inspection);
    for (int i = 0; i < count; i++) {
        if (kept[i].data)
            device->copy(inspection->side->out[i], kept[i].data, kept[i].bytes);
        device->wait_for_stream();
        region_release(&host_device, &kept[i]);
    }
}

/* Host results are taken as the call returns, before any waiting: they must be complete then.
 * They are judged in the device's buffers like any other output. The wait is for all streams, so
 * that no output changes while it is compared. */
static bool collect_results(struct workspace *workspace, struct side *side)
{
    unsigned char returned[MAX_BUFFERS][MAX_RESULT_BYTES];
    const int count = side->layout.output_count;
    for (int i = 0; i < count; i++)
        if (workspace_output(workspace, side, i)->mapped)
            memcpy(returned[i], side->out[i], workspace->outputs[i].bytes);
    for (int i = 0; i < count; i++)
        if (workspace_output(workspace, side, i)->mapped)
            workspace->device->copy(workspace->outputs[i].data, returned[i],
                                    workspace->outputs[i].bytes);
    return side_wait(side);
}

static bool guards_hold(const struct inspection *inspection)
{
    struct workspace *workspace = inspection->workspace;
    const struct side *side = inspection->side;
    const char *damage = NULL;
    for (int i = 0; i < side->layout.output_count; i++) {
        damage = region_damage(workspace->device, workspace_output(workspace, side, i));
        if (damage)
            return check_reject(inspection,
                                arena_format(side->arena, "wrote %s of output %d", damage, i));
    }
    for (int i = 0; i < side->layout.input_count; i++) {
        damage = region_damage(workspace->device, &workspace->inputs[i].region);
        if (damage)
            return check_reject(inspection,
                                arena_format(side->arena, "wrote %s of input %d", damage, i));
    }
    damage = pool_damage(workspace->device, side->pool);
    return !damage ||
           check_reject(inspection,
                        arena_format(side->arena, "wrote %s of its scratch memory", damage));
}

static struct element fetch(const struct device *device, const struct region *region, size_t size,
                            uint64_t index)
{
    struct element element = {0};
    device->copy(element.bytes, region->data + index * size, size);
    device->wait_for_stream();
    return element;
}

static bool reject_element(const struct inspection *inspection, int output, uint64_t index)
{
    const struct workspace *workspace = inspection->workspace;
    struct arena *arena = inspection->side->arena;
    wm_type type = inspection->side->layout.outputs[output].type;
    size_t size = wm_size_of(type);
    if (is_opaque(type))
        return check_reject(
            inspection,
            arena_format(arena, "element %" PRIu64 " of output %d differs", index, output));
    struct element actual = fetch(workspace->device, &workspace->outputs[output], size, index);
    struct element expected = fetch(workspace->device, &workspace->expected[output], size, index);
    bool unwritten = host_device.find_other_byte(actual.bytes, poison_byte(inspection->moment),
                                                 size) == NOT_FOUND;
    return check_reject(inspection,
                        arena_format(arena, "element %" PRIu64 " of output %d is %s, not %s", index,
                                     output,
                                     unwritten ? "unwritten" : element_text(arena, type, &actual),
                                     element_text(arena, type, &expected)));
}

static bool output_is_right(const struct inspection *inspection, int output)
{
    const struct workspace *workspace = inspection->workspace;
    const struct region *actual = &workspace->outputs[output];
    struct match_rule rule = expected_rule(workspace, &inspection->side->layout, output);
    uint64_t index =
        workspace->device->find_mismatch(actual->data, workspace->expected[output].data, &rule);
    if (index != NOT_FOUND)
        return reject_element(inspection, output, index);

    size_t written = rule.count * wm_size_of(rule.type);
    if (written == actual->bytes || output_source(inspection->side, output) >= 0 ||
        workspace->device->find_other_byte(actual->data + written, poison_byte(inspection->moment),
                                           actual->bytes - written) == NOT_FOUND)
        return true;
    return check_reject(inspection, arena_format(inspection->side->arena,
                                                 "wrote past the %" PRIu64 " elements of output %d",
                                                 rule.count, output));
}

wm_hook own_check(const struct side *side)
{
    const wm_problem *problem = side->benchmark->problem;
    return problem->device_check && !side->device->is_host ? problem->device_check : problem->check;
}

static unsigned long long count_wrong_on_device(struct workspace *workspace, struct side *side)
{
    unsigned long long wrong = 0;
    void *out[MAX_BUFFERS];
    if (!workspace->wrong_count.data &&
        !region_reserve(workspace->device, &workspace->wrong_count,
                        (struct region_request){.bytes = sizeof wrong}))
        return visit_lacks_memory(side->visit, "the check's counter");
    for (int i = 0; i < MAX_BUFFERS; i++)
        out[i] = workspace->outputs[i].data;
    side->row.out = out;
    side->row.wrong = (unsigned long long *)workspace->wrong_count.data;
    workspace->device->set(side->row.wrong, 0, sizeof wrong);
    side_call_apart(side, own_check(side));
    side->row.out = side->out;
    workspace->device->copy(&wrong, side->row.wrong, sizeof wrong);
    workspace->device->wait_for_stream();
    return wrong;
}

static bool passes_own_check(const struct inspection *inspection)
{
    struct side *side = inspection->side;
    struct visit *visit = side->visit;
    unsigned long long wrong = 0;
    if (!side_wait(side))
        return false;
    if (own_check(side) == side->benchmark->problem->check)
        workspace_check_on_host(inspection->workspace, side, own_check(side));
    else
        wrong = count_wrong_on_device(inspection->workspace, side);
    if (visit->state == ROW_ERROR) {
        visit->state = ROW_MEASURED;
        return check_reject(inspection, visit->reason);
    }
    return wrong ? check_reject(inspection,
                                arena_format(side->arena, "device_check counted %llu", wrong))
                 : visit->state == ROW_MEASURED;
}

static bool outputs_are_right(const struct inspection *inspection)
{
    for (int i = 0; inspection->has_answers && i < inspection->side->layout.output_count; i++)
        if (!output_is_right(inspection, i))
            return false;
    return !own_check(inspection->side) || passes_own_check(inspection);
}

void check_note_errors(const struct inspection *inspection)
{
    const struct workspace *workspace = inspection->workspace;
    struct side *side = inspection->side;
    for (int i = 0; i < side->layout.output_count; i++) {
        const struct match_rule rule = expected_rule(workspace, &side->layout, i);
        if (has_tolerance(&rule) && wm_is_float(rule.type))
            wm_saw_error(&side->row,
                         workspace->device->largest_error(workspace->outputs[i].data,
                                                          workspace->expected[i].data, &rule));
    }
}

bool check_outputs(const struct inspection *inspection)
{
    return collect_results(inspection->workspace, inspection->side) &&
           outputs_are_right(inspection);
}

bool check_call(const struct inspection *inspection)
{
    struct side *side = inspection->side;
    check_poison(inspection);
    if (!side_wait(side))
        return false;
    side->benchmark->run(&side->row);
    return collect_results(inspection->workspace, side) && guards_hold(inspection) &&
           outputs_are_right(inspection) && side_wait(side);
}

bool check_inputs(const struct inspection *inspection)
{
    struct side *side = inspection->side;
    int input = workspace_changed_input(inspection->workspace, &side->layout);
    if (input < 0)
        return side_wait(side);
    return check_reject(
        inspection,
        arena_format(side->arena, "changed input %d; see WM_IN_PLACE and starts_as", input));
}

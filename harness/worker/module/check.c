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

struct inspection {
    struct workspace *workspace;
    struct side *side;
    const struct side *judge;
    enum check_moment moment;
};

static bool reject(const struct inspection *inspection, const char *finding)
{
    struct side *side = inspection->side;
    /* After a device error every buffer reads as damaged. */
    if (!side_wait(side))
        return false;
    unsigned probe = inspection->judge ? inspection->judge->row.probe : 0;
    const char *when = inspection->moment == AFTER_TIMING ? "after timing" : "before timing";
    if (probe)
        when = arena_format(side->arena, "on probe %u", probe);
    side->outcome->check = CHECK_FAILED;
    return outcome_end(side->outcome, ROW_ERROR, "wrong result %s: %s", when, finding);
}

static void poison_outputs(const struct inspection *inspection)
{
    struct workspace *workspace = inspection->workspace;
    for (int i = 0; i < inspection->side->layout.output_count; i++) {
        struct region *region = workspace_output(workspace, inspection->side, i);
        const struct device *owner = region->mapped ? &host_device : workspace->device;
        owner->set(region->data, poison_byte(inspection->moment), region->bytes);
    }
    workspace_restore(workspace, inspection->side);
}

/* Host results are taken as the call returns, before any waiting: they must be complete then.
 * They are judged in the device's buffers like any other output. */
static bool call_and_collect(struct workspace *workspace, struct side *side)
{
    unsigned char returned[MAX_BUFFERS][MAX_RESULT_BYTES];
    const int count = side->layout.output_count;
    side->benchmark->run(&side->row);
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
            return reject(inspection,
                          arena_format(side->arena, "wrote %s of output %d", damage, i));
    }
    for (int i = 0; i < side->layout.input_count; i++) {
        damage = region_damage(workspace->device, &workspace->inputs[i].region);
        if (damage)
            return reject(inspection, arena_format(side->arena, "wrote %s of input %d", damage, i));
    }
    damage = pool_damage(workspace->device, side->pool);
    return !damage ||
           reject(inspection, arena_format(side->arena, "wrote %s of its scratch memory", damage));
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
    struct element actual = fetch(workspace->device, &workspace->outputs[output], size, index);
    struct element expected = fetch(workspace->device, &workspace->expected[output], size, index);
    bool unwritten = host_device.find_other_byte(actual.bytes, poison_byte(inspection->moment),
                                                 size) == NOT_FOUND;
    return reject(inspection,
                  arena_format(arena, "element %" PRIu64 " of output %d is %s, not %s", index,
                               output, unwritten ? "unwritten" : element_text(arena, type, &actual),
                               element_text(arena, type, &expected)));
}

static bool output_is_right(const struct inspection *inspection, int output)
{
    const struct workspace *workspace = inspection->workspace;
    const struct region *actual = &workspace->outputs[output];
    struct comparison rule = expected_comparison(workspace, &inspection->judge->layout, output);
    uint64_t index =
        workspace->device->find_mismatch(actual->data, workspace->expected[output].data, &rule);
    if (index != NOT_FOUND)
        return reject_element(inspection, output, index);

    size_t written = rule.count * wm_size_of(rule.type);
    if (written == actual->bytes || output_source(inspection->side, output) >= 0 ||
        workspace->device->find_other_byte(actual->data + written, poison_byte(inspection->moment),
                                           actual->bytes - written) == NOT_FOUND)
        return true;
    return reject(inspection, arena_format(inspection->side->arena,
                                           "wrote past the %" PRIu64 " elements of output %d",
                                           rule.count, output));
}

bool check_call(struct workspace *workspace, struct side *side, const struct side *judge,
                enum check_moment moment)
{
    struct inspection inspection = {workspace, side, judge, moment};
    poison_outputs(&inspection);
    if (!side_wait(side) || !call_and_collect(workspace, side) || !guards_hold(&inspection))
        return false;
    for (int i = 0; judge && i < side->layout.output_count; i++)
        if (!output_is_right(&inspection, i))
            return false;
    return side_wait(side);
}

bool check_inputs(struct workspace *workspace, struct side *side)
{
    struct inspection inspection = {workspace, side, NULL, AFTER_TIMING};
    int input = workspace_changed_input(workspace, &side->layout);
    if (input < 0)
        return side_wait(side);
    return reject(
        &inspection,
        arena_format(side->arena, "changed input %d; see WM_IN_PLACE and starts_as", input));
}

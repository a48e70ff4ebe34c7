#include "harness/worker/module/loader.h"

#include "harness/worker/module/expected.h"
#include "harness/worker/module/timing.h"
#include "harness/worker/output_digest.h"

struct module_loader {
    struct loader loader;
    const char *path;
    struct arena *arena;
    struct modules modules;
    bool loaded;
    struct workspace workspaces[2]; /* on the GPU and on the host */
};

struct module_row {
    struct side side;
    struct workspace *workspace;
    bool has_answers, checked;
};

static bool buffers_match(const wm_buffer *one, const wm_buffer *other, int count)
{
    for (int i = 0; i < count; i++)
        if (one[i].type != other[i].type || one[i].count != other[i].count)
            return false;
    return true;
}

static bool layouts_match(const struct layout *one, const struct layout *other)
{
    return one->input_count == other->input_count && one->output_count == other->output_count &&
           buffers_match(one->inputs, other->inputs, one->input_count) &&
           buffers_match(one->outputs, other->outputs, one->output_count);
}

static bool set_up(struct module_row *row)
{
    struct side *side = &row->side;
    if (!side_describe(side, 0))
        return false;
    row->has_answers = has_expected(side);
    row->checked = row->has_answers || own_check(side);
    side->prepared = workspace_prepare(row->workspace, side, row->has_answers) &&
                     workspace_attach(row->workspace, side) &&
                     side_call(side, side->benchmark->prepare);
    return side->prepared;
}

static struct inspection inspection_of(struct module_row *row, enum check_moment moment)
{
    return (struct inspection){row->workspace, &row->side, row->has_answers, moment};
}

static bool load_probe(struct module_row *row, unsigned probe)
{
    struct side *side = &row->side;
    const struct layout timed = side->layout;
    if (!side_describe(side, probe))
        return false;
    if (!layouts_match(&timed, &side->layout))
        return visit_end(side->visit, ROW_ERROR, "probe %u declares other buffers", probe);
    workspace_plant(row->workspace, &side->layout);
    return !row->has_answers || compute_expected(row->workspace, side, side->request->thorough);
}

/* Ends with the timed input in place. */
static bool check_before(struct module_row *row)
{
    const struct inspection before = inspection_of(row, BEFORE_TIMING);
    bool probing = row->checked && row->side.request->thorough;
    for (unsigned probe = probing ? row->side.benchmark->problem->probes : 0;; probe--) {
        if (!load_probe(row, probe) || !check_call(&before))
            return false;
        if (probe == 0)
            return true;
    }
}

static double bytes_moved(const struct module_row *row)
{
    const struct layout *layout = &row->side.layout;
    if (row->side.row.bytes_moved != WM_ALL_BYTES)
        return (double)row->side.row.bytes_moved;
    size_t bytes = 0;
    for (int i = 0; i < layout->input_count; i++)
        bytes += buffer_bytes(&layout->inputs[i]);
    for (int i = 0; i < layout->output_count; i++)
        bytes += row->has_answers ? expected_rule(row->workspace, layout, i).count *
                                        wm_size_of(layout->outputs[i].type)
                                  : buffer_bytes(&layout->outputs[i]);
    return (double)bytes;
}

static struct digests digest_outputs(const struct module_row *row)
{
    const struct side *side = &row->side;
    struct digests digests = {0};
    for (int i = 0; !row->checked && side->request->thorough && i < side->layout.output_count; i++)
        digest_output(side->arena, side->device, row->workspace->outputs[i].data,
                      match_rule_of(&side->layout.outputs[i]), &digests);
    return digests;
}

/* Outputs that differ from call to call say nothing about another side's. */
static void keep_repeatable_outputs(struct module_row *row)
{
    const struct inspection again = inspection_of(row, AFTER_TIMING);
    struct digests first = digest_outputs(row);
    if (first.count && check_call(&again) &&
        digests_find_difference(digest_outputs(row), first) < 0)
        row->side.visit->outputs = first;
}

static bool check_for_profiler(const struct inspection *inspection, const struct device *device)
{
    if (device->mark_for_profiler)
        device->mark_for_profiler(true);
    const bool right = check_call(inspection);
    if (device->mark_for_profiler)
        device->mark_for_profiler(false);
    return right;
}

static void measure(struct module_row *row, struct device *device)
{
    struct side *side = &row->side;
    if (!set_up(row) || !check_before(row))
        return;
    side->visit->elements = (double)side->row.elements;
    side->visit->operations = (double)side->row.operations;
    side->visit->bytes_moved = bytes_moved(row);
    const struct inspection after = inspection_of(row, AFTER_TIMING);
    if (side->sampling->profile ? !check_for_profiler(&after, device)
                                : !time_and_check(after, device) || !check_call(&after))
        return;
    if (row->has_answers)
        check_note_errors(&after);
    if (!side->sampling->profile)
        keep_repeatable_outputs(row);
    if (check_inputs(&after))
        side->visit->check = row->checked ? CHECK_PASSED : CHECK_UNCHECKED;
}

static void clean_up(struct module_row *row)
{
    struct side *side = &row->side;
    if (side->visit->state == ROW_ERROR)
        return;
    workspace_plant(row->workspace, NULL);
    side->visit->scratch_bytes = (double)side->pool->peak_bytes;
    if (side->prepared && side->benchmark->finish)
        side->benchmark->finish(&side->row);
    side_wait(side);
    /* A skip in mid-call leaves the inputs unverified. */
    for (int i = 0; side->visit->state == ROW_SKIPPED && i < MAX_BUFFERS; i++)
        row->workspace->inputs[i].filled_at = NULL;
}

static void visit_row(struct loader *loader, struct device *device, const struct request *request,
                      struct visit *visit)
{
    struct module_loader *own = (struct module_loader *)loader;
    struct module_row *row = ARENA_NEW(visit->arena, struct module_row, 1);
    struct sampling sampling = default_sampling;
    const struct module *module = &own->modules.items[request->benchmark];
    if (module->benchmark.warmup_calls)
        sampling.warmup_runs = module->benchmark.warmup_calls;
    sampling_apply(&sampling, request->options);
    row->workspace = &own->workspaces[device->is_host];
    row->workspace->device = device;
    row->workspace->pool.arena = own->arena;
    row->side = (struct side){.benchmark = &module->benchmark,
                              .request = request,
                              .sampling = &sampling,
                              .device = device,
                              .pool = &row->workspace->pool,
                              .arena = visit->arena,
                              .visit = visit};
    side_start(&row->side, module);
    measure(row, device);
    clean_up(row);
}

static bool load(struct loader *loader, struct error *error)
{
    struct module_loader *own = (struct module_loader *)loader;
    own->loaded = own->loaded || module_load(own->arena, own->path, &own->modules, error);
    return own->loaded;
}

static bool describe(struct loader *loader, struct arena *arena, struct description *description,
                     struct error *error)
{
    const struct modules *modules = &((struct module_loader *)loader)->modules;
    for (size_t i = 0; i < modules->count; i++)
        if (!module_describe(&modules->items[i], arena, description, error))
            return false;
    return true;
}

struct loader *module_loader(struct arena *arena, const char *path)
{
    struct module_loader *own = ARENA_NEW(arena, struct module_loader, 1);
    /* The module itself is the next object to be loaded. */
    own->loader = (struct loader){load, describe, visit_row, count_loaded_objects() + 1};
    own->path = path;
    own->arena = arena;
    return &own->loader;
}

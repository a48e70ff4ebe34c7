#include "harness/worker/module/trial.h"

#include "harness/worker/module/check.h"
#include "harness/worker/module/expected.h"
#include "harness/worker/sampler.h"

#include <string.h>

/* The least by which a call must outlast the bare timer to have been seen at all. */
#define FLOOR_SHARE 0.25
#define FLOOR_SECONDS 50e-9

struct trial {
    const struct job *job;
    struct workspace *workspace;
    struct outcome *outcome;
    struct side sides[2];
    size_t count;
    struct side *author; /* whose problem makes the inputs and knows the answers */
    bool checked;
};

/* The sides in this round's order: whichever goes first gets the first memory. */
static struct side *side_in_turn(struct trial *trial, size_t turn)
{
    return &trial->sides[(turn + trial->job->round) % trial->count];
}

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

static bool set_up(struct trial *trial)
{
    for (size_t i = 0; i < trial->count; i++)
        if (!side_describe(&trial->sides[i], 0))
            return false;
    struct side *last = &trial->sides[trial->count - 1];
    if (!layouts_match(&trial->sides[0].layout, &last->layout))
        return outcome_end(trial->outcome, ROW_ERROR, "the two sides declare different buffers");
    trial->author = has_expected(&trial->sides[0]) ? &trial->sides[0] : last;
    trial->checked = has_expected(trial->author);
    if (!workspace_prepare(trial->workspace, trial->author, trial->checked))
        return false;
    for (size_t i = 0; i < trial->count; i++) {
        struct side *side = side_in_turn(trial, i);
        side->prepared =
            workspace_attach(trial->workspace, side) && side_call(side, side->benchmark->prepare);
        if (!side->prepared)
            return false;
    }
    return true;
}

static bool load_probe(struct trial *trial, unsigned probe)
{
    struct side *author = trial->author;
    const struct layout timed = author->layout;
    if (!side_describe(author, probe))
        return false;
    if (!layouts_match(&timed, &author->layout))
        return outcome_end(trial->outcome, ROW_ERROR, "probe %u declares other buffers", probe);
    workspace_plant(trial->workspace, &author->layout);
    return !trial->checked || compute_expected(trial->workspace, author, trial->job->round == 0);
}

static bool check_sides(struct trial *trial, enum check_moment moment)
{
    for (size_t i = 0; i < trial->count; i++)
        if (!check_call(trial->workspace, side_in_turn(trial, i),
                        trial->checked ? trial->author : NULL, moment))
            return false;
    return true;
}

/* Ends with the timed input in place. These calls are also the warm-up. */
static bool check_before(struct trial *trial)
{
    bool thorough = trial->checked && trial->job->round == 0;
    for (unsigned probe = thorough ? trial->author->benchmark->problem->probes : 0;; probe--) {
        if (!load_probe(trial, probe) || !check_sides(trial, BEFORE_TIMING))
            return false;
        if (probe == 0)
            return true;
    }
}

static double bytes_moved(const struct trial *trial)
{
    const struct layout *layout = &trial->author->layout;
    if (trial->author->row.bytes_moved != WM_ALL_BYTES)
        return (double)trial->author->row.bytes_moved;
    size_t bytes = 0;
    for (int i = 0; i < layout->input_count; i++)
        bytes += buffer_bytes(&layout->inputs[i]);
    for (int i = 0; i < layout->output_count; i++)
        bytes += trial->checked ? expected_comparison(trial->workspace, layout, i).count *
                                      wm_size_of(layout->outputs[i].type)
                                : buffer_bytes(&layout->outputs[i]);
    return (double)bytes;
}

struct call_context {
    struct trial *trial;
    struct side *side;
    struct side *restored;
};

static void run_side(void *context)
{
    struct side *side = ((struct call_context *)context)->side;
    side->benchmark->run(&side->row);
}

static void restore_side(void *context)
{
    const struct call_context *call = context;
    workspace_restore(call->trial->workspace, call->restored);
}

static bool needs_restoring(const struct side *side)
{
    for (int i = 0; i < side->layout.output_count; i++)
        if (output_source(side, i) >= 0)
            return true;
    return false;
}

/* Where only one side needs its output restored, both get the copy, so both follow the same. */
static struct timed_call make_call(struct trial *trial, size_t index, struct call_context *context)
{
    struct side *side = &trial->sides[index];
    struct side *other = &trial->sides[trial->count - 1 - index];
    *context = (struct call_context){trial, side, needs_restoring(side) ? side : other};
    side->result->synchronizes =
        side->job->synchronizes || side->benchmark->flags & (WM_SYNCHRONIZES | WM_RESULT_ON_HOST);
    return (struct timed_call){.restore = needs_restoring(context->restored) ? restore_side : NULL,
                               .run = run_side,
                               .context = context,
                               .result = side->result};
}

static void warn_if_implausible(const struct trial *trial, struct side *side, double floor)
{
    struct side_outcome *result = side->result;
    const struct device *device = side->device;
    double median =
        timing_from_samples(side->arena, result->times.values, result->times.count).median;
    double peak = (double)device->gpu.figures.global_memory_bus_bandwidth;
    if (median - floor < fmax(FLOOR_SHARE * floor, FLOOR_SECONDS))
        result->warnings |= WARNING_TIMER_FLOOR;
    if (peak > 0 && side->settings->cache != CACHE_WARM &&
        trial->outcome->bytes_moved / median > peak)
        result->warnings |= WARNING_ABOVE_PEAK;
    if (trial->job->round == 0 && device->is_shared && device->is_shared())
        result->warnings |= WARNING_SHARED_GPU;
}

static bool time_sides(struct trial *trial, struct bench *bench)
{
    const struct job *job = trial->job;
    const struct device *device = trial->workspace->device;
    struct sampler sampler = {.device = device,
                              .settings = &job->settings,
                              .arena = trial->author->arena,
                              .outcome = trial->outcome};
    const bool paired = trial->count == 2;
    double *timer_floor = paired ? &bench->paired_timer_floor : &bench->timer_floor;
    if (*timer_floor == 0)
        *timer_floor = sample_timer_floor(&sampler, paired);

    struct call_context contexts[2];
    struct timed_call calls[2];
    double start = device->now();
    for (size_t i = 0; i < trial->count; i++) {
        calls[i] = make_call(trial, i, &contexts[i]);
        if (job->round == 0)
            sample_isolated(&sampler, &calls[i]);
    }
    if (paired) {
        /* From the clock, so that no two rows, processes or runs share an order. */
        sample_pair(&sampler, calls, scramble((uint64_t)(start * 1e9)), job->pair_seconds);
    } else {
        sample_cold(&sampler, calls);
        if (job->round == 0)
            sample_batch(&sampler, calls);
    }
    trial->outcome->walltime = device->now() - start;
    for (size_t i = 0; i < trial->count && side_wait(&trial->sides[i]); i++)
        warn_if_implausible(trial, &trial->sides[i], *timer_floor);
    return trial->outcome->state == ROW_MEASURED;
}

static void measure(struct trial *trial, struct bench *bench)
{
    struct outcome *outcome = trial->outcome;
    if (!set_up(trial) || !check_before(trial))
        return;
    outcome->elements = (double)trial->author->row.elements;
    outcome->bytes_moved = bytes_moved(trial);
    if (!trial->job->settings.profile && !time_sides(trial, bench))
        return;
    if (check_sides(trial, AFTER_TIMING) && check_inputs(trial->workspace, trial->author))
        outcome->check = trial->checked ? CHECK_PASSED : CHECK_UNCHECKED;
}

static void clean_up(struct trial *trial)
{
    if (trial->outcome->state == ROW_ERROR)
        return;
    workspace_plant(trial->workspace, NULL);
    for (size_t i = 0; i < trial->count; i++) {
        struct side *side = &trial->sides[i];
        side->result->scratch_bytes = (double)side->pool->peak_bytes;
        if (side->prepared && side->benchmark->finish)
            side->benchmark->finish(&side->row);
        side_wait(side);
    }
    /* A skip in mid-call leaves the inputs unverified. */
    for (int i = 0; trial->outcome->state == ROW_SKIPPED && i < MAX_BUFFERS; i++)
        trial->workspace->inputs[i].filled_at = NULL;
}

void trial_run(struct bench *bench, const struct job *job, const wm_benchmark *const benchmarks[2],
               struct arena *arena, struct outcome *outcome)
{
    struct workspace *workspace = &bench->workspace;
    struct trial *trial = ARENA_NEW(arena, struct trial, 1);
    trial->job = job;
    trial->workspace = workspace;
    trial->outcome = outcome;
    trial->count = job->side_count == 2 ? 2 : 1;
    memcpy(outcome->gpu_uuid, workspace->device->gpu.uuid, sizeof outcome->gpu_uuid);
    for (size_t i = 0; i < trial->count; i++) {
        trial->sides[i] = (struct side){.benchmark = benchmarks[i],
                                        .job = &job->sides[i],
                                        .settings = &job->settings,
                                        .device = workspace->device,
                                        .pool = &workspace->pools[i],
                                        .arena = arena,
                                        .outcome = outcome,
                                        .result = &outcome->sides[i]};
        side_start(&trial->sides[i]);
    }
    measure(trial, bench);
    clean_up(trial);
}

#include "harness/worker/module/timing.h"

#include "harness/worker/sampler.h"
#include "harness/worker/stale.h"
#include "results/statistics/reduction.h"

#include <math.h>

/* Timed calls are picked for a check at random, so that checking takes this share of the time. */
#define CHECKING_SHARE 0.12

struct timed_row {
    struct inspection inspection;
    double sample_began, check_seconds;
    uint64_t samples;
    bool is_checked;
};

static void poison(void *context)
{
    struct timed_row *row = context;
    row->sample_began = row->inspection.side->device->now();
    check_poison(&row->inspection);
}

static void poison_and_undo(void *context)
{
    check_poison_and_undo(&((struct timed_row *)context)->inspection);
}

static void run_call(void *context)
{
    struct side *side = ((struct timed_row *)context)->inspection.side;
    side->benchmark->run(&side->row);
}

static bool is_picked(struct timed_row *row, double now)
{
    const double draw =
        (double)random_bits(row->inspection.side->row.seed, row->samples++) * 0x1p-64;
    return draw * row->check_seconds <= CHECKING_SHARE * (now - row->sample_began);
}

static void count_check(struct timed_row *row, double start)
{
    const struct side *side = row->inspection.side;
    const double seconds = side->device->now() - start;
    row->check_seconds = side->visit->checked_calls++ ? fmin(row->check_seconds, seconds) : seconds;
}

static void check_by_chance(void *context)
{
    struct timed_row *row = context;
    const double start = row->inspection.side->device->now();
    if (!is_picked(row, start))
        return;
    check_outputs(&row->inspection);
    count_check(row, start);
}

/* Outputs of a few cache lines can be poisoned and compared without pushing the inputs out of the
 * cache. A problem's own check may touch any amount of memory. */
static bool checks_cool_the_cache(const struct side *side)
{
    size_t bytes = 0;
    for (int i = 0; i < side->layout.output_count; i++)
        bytes += buffer_bytes(&side->layout.outputs[i]);
    return bytes > MAX_RESULT_BYTES || own_check(side);
}

/* No sample is checked before the first poisoned call. Until then, the unused end of an output
 * still holds the other poison byte, from before timing, and would look like a stray write. */
static bool last_sample_is_right(const struct timed_row *row)
{
    struct visit *visit = row->inspection.side->visit;
    if (!visit->checked_calls)
        return true;
    visit->checked_calls++;
    return check_outputs(&row->inspection);
}

/* For warm rows whose checks would cool the cache, and whose samples therefore get no poison. It
 * checks the last sample, makes and checks a poisoned call, and calls again to warm the cache. */
static void check_between_samples(void *context)
{
    struct timed_row *row = context;
    struct side *side = row->inspection.side;
    const double start = side->device->now();
    if (row->is_checked && is_picked(row, start) && last_sample_is_right(row) &&
        check_call(&row->inspection)) {
        workspace_restore(row->inspection.workspace, side);
        run_call(row);
        side_wait(side);
        count_check(row, start);
    }
    row->sample_began = side->device->now();
    workspace_restore(row->inspection.workspace, side);
}

bool time_and_check(struct inspection inspection, struct device *device)
{
    struct side *side = inspection.side;
    struct timed_row row = {.inspection = inspection,
                            .sample_began = device->now(),
                            .is_checked = inspection.has_answers || own_check(side)};
    const bool is_warm = device->is_host || side->sampling->cache == CACHE_WARM;
    const bool checks_between = is_warm && checks_cool_the_cache(side);
    row.inspection.moment = DURING_TIMING;
    struct sampler sampler = {
        .device = device,
        .request = side->request,
        .sampling = side->sampling,
        .visit = side->visit,
        .call = {.before = checks_between ? check_between_samples : poison,
                 .run = run_call,
                 .after = row.is_checked && !checks_between ? check_by_chance : NULL,
                 .context = &row,
                 .synchronizes = side->benchmark->flags & (WM_SYNCHRONIZES | WM_RESULT_ON_HOST),
                 .is_warm = true}};
    for (int i = 0; i < side->layout.output_count; i++)
        sampler.call.no_batch |= output_source(side, i) >= 0;
    bool could_be_stale =
        side->request->thorough && side->layout.output_count && !sampler.call.no_batch;
    if (!sampler_run(&sampler) || !side_wait(side))
        return false;
    if (could_be_stale && call_lives_off_its_output(sampler, poison, poison_and_undo))
        return check_reject(&row.inspection,
                            "the call skips its work when it finds its last output in place");
    return side->visit->state == ROW_MEASURED;
}

#include "harness/worker/module/timing.h"

#include "harness/worker/sampler.h"
#include "results/statistics/reduction.h"

#include <math.h>

/* Timed calls are picked for a check at random, so that checking takes this share of the time. */
#define CHECKING_SHARE 0.12
/* A call that takes under this share of its time on its last output, again and again, lives off it.
 */
#define STALE_SHARE 0.6
enum { STALE_SAMPLES = 8 };

struct timed_row {
    struct inspection inspection;
    double sample_began, check_seconds;
    uint64_t samples;
};

static void poison(void *context)
{
    struct timed_row *row = context;
    row->sample_began = row->inspection.side->device->now();
    check_poison(&row->inspection);
}

static void run_call(void *context)
{
    struct side *side = ((struct timed_row *)context)->inspection.side;
    side->benchmark->run(&side->row);
}

static void check_by_chance(void *context)
{
    struct timed_row *row = context;
    struct side *side = row->inspection.side;
    double start = side->device->now();
    double draw = (double)random_bits(side->row.seed, row->samples++) * 0x1p-64;
    if (draw * row->check_seconds > CHECKING_SHARE * (start - row->sample_began))
        return;
    check_outputs(&row->inspection);
    double seconds = side->device->now() - start;
    row->check_seconds = side->visit->checked_calls++ ? fmin(row->check_seconds, seconds) : seconds;
}

/* Poison makes such a call do its work, and so hides the fault that its users would meet. */
static bool works_every_time(struct sampler *sampler, const struct inspection *inspection)
{
    const struct series *times = &sampler->visit->times[TIMER_CALL];
    double least = INFINITY;
    for (size_t i = 0; i < times->count; i++)
        least = fmin(least, times->values[i]);
    sampler->call.before = sampler->call.after = NULL;
    for (int i = 0; i < STALE_SAMPLES; i++)
        if (!sample_take(sampler) ||
            sampler->latest.timer.seconds + sampler->device->timer_floor > STALE_SHARE * least)
            return sampler->visit->state == ROW_MEASURED;
    return check_reject(inspection,
                        "the call skips its work when it finds its last output in place");
}

bool time_and_check(struct inspection inspection, struct device *device)
{
    struct side *side = inspection.side;
    struct timed_row row = {.inspection = inspection};
    row.inspection.moment = DURING_TIMING;
    struct sampler sampler = {
        .device = device,
        .request = side->request,
        .sampling = side->sampling,
        .visit = side->visit,
        .call = {.before = poison,
                 .run = run_call,
                 .after = inspection.has_answers || own_check(side) ? check_by_chance : NULL,
                 .context = &row,
                 .synchronizes = side->benchmark->flags & (WM_SYNCHRONIZES | WM_RESULT_ON_HOST),
                 .is_warm = true}};
    for (int i = 0; i < side->layout.output_count; i++)
        sampler.call.no_batch |= output_source(side, i) >= 0;
    bool could_be_stale =
        side->request->thorough && side->layout.output_count && !sampler.call.no_batch;
    return sampler_run(&sampler) && side_wait(side) &&
           (!could_be_stale || works_every_time(&sampler, &row.inspection));
}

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
    if (!sampler_run(&sampler) || !side_wait(side))
        return false;
    if (could_be_stale && call_lives_off_its_output(sampler, poison_and_undo))
        return check_reject(&row.inspection,
                            "the call skips its work when it finds its last output in place");
    return side->visit->state == ROW_MEASURED;
}

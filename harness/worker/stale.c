#include "harness/worker/stale.h"

#include <math.h>

#define STALE_SHARE 0.6
enum { STALE_SAMPLES = 8 };

/* The first sample has no hook, which clears most calls at little cost. Then the two hooks
 * alternate, since a machine's speed can double between one moment and the next. */
bool call_lives_off_its_output(struct sampler sampler, void (*poison)(void *context),
                               void (*poison_and_undo)(void *context))
{
    const struct series *times = &sampler.visit->times[TIMER_CALL];
    double fastest_poisoned = INFINITY;
    for (size_t i = 0; i < times->count && sampler.call.before == poison; i++)
        fastest_poisoned = fmin(fastest_poisoned, times->values[i]);
    double slowest_stale = 0;
    sampler.call.before = sampler.call.after = NULL;
    for (int i = 0; i < 2 * STALE_SAMPLES; i++) {
        if (!sample_take(&sampler))
            return false;
        const bool was_poisoned = sampler.call.before == poison;
        if (was_poisoned)
            fastest_poisoned = fmin(fastest_poisoned, sampler.latest.timer.seconds);
        else
            slowest_stale = fmax(slowest_stale, sampler.latest.timer.seconds);
        if (slowest_stale + sampler.device->timer_floor > STALE_SHARE * fastest_poisoned)
            return false;
        sampler.call.before = was_poisoned ? poison_and_undo : poison;
    }
    return true;
}

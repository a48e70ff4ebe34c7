/* A call may take its last output for a sign that its work is done. Poison makes it do the work,
 * and so hides the fault that its users would meet. */
#ifndef HARNESS_WORKER_STALE_H
#define HARNESS_WORKER_STALE_H

#include "harness/worker/sample.h"

/* Ask after sampler_run. `poison_and_undo` must disturb the caches at least as much as `poison`,
 * and leave the last output in place. */
bool call_lives_off_its_output(struct sampler sampler, void (*poison)(void *context),
                               void (*poison_and_undo)(void *context));

#endif

/* Tells a stall of the host from a slow path in the call: only the slow path recurs. */
#ifndef HARNESS_DRIVER_LOOP_STALLS_H
#define HARNESS_DRIVER_LOOP_STALLS_H

#include "harness/worker/job.h"

/* The samples of all visits, less the visits that stalled if those are at most one in eight.
 * Visit i gave visit_sizes[i] of the samples. */
struct side_outcome stalls_left_out(struct arena *arena, const struct side_outcome *all,
                                    const size_t *visit_sizes, size_t visits);

#endif

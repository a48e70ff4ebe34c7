/* The sampler times one call for one visit. Modules and suites both end up here.
 *
 * The caller fills in a struct sampler (sample.h) with the call and the request. sampler_run then:
 * 1. warms the call up, and waits for a quiet memory bus (quiet_bus.h);
 * 2. if asked, takes samples under a trace, for device times and kernels (trace.h). Unless the call
 *    is long, tracing lengthens it, so the visit ends here and the driver asks for another;
 * 3. takes cold samples until it has enough (stopping.h), in turns with the other side (turns.h);
 * 4. times a batch of calls back to back. */
#ifndef HARNESS_WORKER_SAMPLER_H
#define HARNESS_WORKER_SAMPLER_H

#include "harness/worker/sample.h"

/* Fills in the visit's times. False if the visit has ended as skipped or as an error. */
bool sampler_run(struct sampler *sampler);

#endif

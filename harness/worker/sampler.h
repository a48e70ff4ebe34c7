/* Turns a call into a visit's samples. It knows nothing of buffers, modules or suites. */
#ifndef HARNESS_WORKER_SAMPLER_H
#define HARNESS_WORKER_SAMPLER_H

#include "harness/worker/sample.h"

/* False once the visit has ended, whoever ended it. Set the visit's bytes_moved first. */
bool sampler_run(struct sampler *sampler);

#endif

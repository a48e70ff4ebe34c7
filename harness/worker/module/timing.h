/* Times a module's call with its outputs poisoned before every sample, and checked after many. */
#ifndef HARNESS_WORKER_MODULE_TIMING_H
#define HARNESS_WORKER_MODULE_TIMING_H

#include "harness/worker/module/check.h"

/* False ends the row. */
bool time_and_check(struct inspection inspection, struct device *device);

#endif

/* The driver wipes freed memory in the background, which slows whatever else uses the memory bus.
 * A row whose set-up has just freed gigabytes must wait for that to end. */
#ifndef HARNESS_WORKER_QUIET_BUS_H
#define HARNESS_WORKER_QUIET_BUS_H

#include "harness/worker/device/device.h"

/* Measures how fast a quiet GPU reads. Call it before any benchmark has freed memory. */
void quiet_bus_calibrate(struct device *device);

/* Returns once the GPU reads that fast again. It leaves the cache flushed. */
void quiet_bus_wait(struct device *device);

#endif

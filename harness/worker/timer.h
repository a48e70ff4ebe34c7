#ifndef HARNESS_WORKER_TIMER_H
#define HARNESS_WORKER_TIMER_H

#include "harness/worker/sample.h"

/* Sets the device's timer_floor, which is what the timer reads with no call, and its timer_step,
 * the least gap between two readings. */
void timer_measure(const struct sampler *user);

#endif

/* One pass through the device's queue: flush, time, and read the timers. */
#ifndef HARNESS_WORKER_QUEUE_H
#define HARNESS_WORKER_QUEUE_H

#include "harness/worker/sampler.h"

struct isolated_reading {
    struct reading device;
    double cpu_seconds;
};

/* Times calls[order[i]] for each of at most TIMER_SLOTS places. False if the row has ended. */
bool queue_time(struct sampler *sampler, struct timed_call *calls, const uint8_t *order,
                size_t length, struct reading *readings);

/* The same, but each call has the queue to itself. */
bool queue_time_singly(struct sampler *sampler, struct timed_call *calls, const uint8_t *order,
                       size_t length, struct reading *readings);

/* Times one call on an idle device. Errors are left for queue_finish. */
struct isolated_reading queue_time_alone(struct sampler *sampler, struct timed_call *call);

/* The time of `count` calls with nothing between them; NAN if they cannot be queued so. */
double queue_time_back_to_back(struct sampler *sampler, struct timed_call *call, size_t count);

/* Waits for the whole device. False if the row has ended, by a device error or otherwise. */
bool queue_finish(struct sampler *sampler);

#endif

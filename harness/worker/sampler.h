/* Turns calls into samples. It knows the device's timers and nothing of buffers or modules. */
#ifndef HARNESS_WORKER_SAMPLER_H
#define HARNESS_WORKER_SAMPLER_H

#include "harness/worker/job.h"

struct timed_call {
    void (*restore)(void *context); /* before each call, outside the timing; or NULL */
    void (*run)(void *context);
    void *context;
    double extra_seconds;        /* a planted delay that is timed with the call */
    struct side_outcome *result; /* its `synchronizes` is both read and found out */
};

/* Sampling stops once the outcome is no longer ROW_MEASURED, whoever ended it. */
struct sampler {
    const struct device *device;
    const struct measure_settings *settings;
    struct arena *arena;
    struct outcome *outcome;
    bool one_at_a_time; /* set once a whole batch proves not to fit behind the gate */
    uint64_t single_samples;
};

/* Makes a few calls one at a time. That gives CPU times, and shows whether the call synchronises
 * and whether it leaves work on another stream. */
void sample_isolated(struct sampler *sampler, struct timed_call *call);

/* Samples with a flushed cache until the stopping rule is met. */
void sample_cold(struct sampler *sampler, struct timed_call *call);

/* Times calls back to back, where they can be queued so. It follows sample_cold. */
void sample_batch(struct sampler *sampler, struct timed_call *call);

/* Interleaves two calls for about `seconds`, and gives each its paired_time. */
void sample_pair(struct sampler *sampler, struct timed_call calls[2], uint64_t key, double seconds);

/* What the timer reads with nothing between its start and stop, queued as a short call is by
 * sample_pair if `paired`, or else by sample_cold. */
double sample_timer_floor(struct sampler *sampler, bool paired);

#endif

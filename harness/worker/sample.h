/* One sample: flush the cache, hold the stream, and time a call between two events. */
#ifndef HARNESS_WORKER_SAMPLE_H
#define HARNESS_WORKER_SAMPLE_H

#include "harness/protocol/request.h"
#include "harness/protocol/visit.h"
#include "harness/worker/device/device.h"

/* Each hook ends the visit if it finds a fault. `before` and `after` may be NULL. */
struct timed_call {
    void (*before)(void *context); /* outside the timing, as is `after` */
    void (*run)(void *context);
    void (*after)(void *context);
    void *context;
    bool synchronizes; /* it waits for the stream, which therefore cannot be held */
    bool own_timer;    /* it calls sample_start and sample_stop itself */
    bool no_batch;     /* it cannot be repeated without `before` */
    bool reads_times;  /* the benchmark reads its CPU and batch times, so every visit takes them */
    bool is_warm;      /* it has been called already */
};

/* Starts with the fields up to `call` set. */
struct sampler {
    struct device *device;
    const struct request *request;
    const struct sampling *sampling;
    struct visit *visit;
    struct timed_call call;

    bool holding;        /* whether samples are to hold the stream */
    bool skips_cpu_time; /* so a held call is queued while the cache is still being flushed */
    double padding;
    uint64_t calls, held_samples;
    unsigned starts, stops;
    double started, batch_walltime;
    struct sample {
        struct timer_reading timer;
        double cpu_seconds;
        bool gave_way; /* the hold ended before the call was all queued */
    } latest;
};

/* Fills in `latest`. False once the visit has ended, by a device error or otherwise. */
bool sample_take(struct sampler *sampler);

/* The same, marked so that a profiler can capture just this call. */
bool sample_for_profiler(struct sampler *sampler);

void sample_start(struct sampler *sampler);
void sample_stop(struct sampler *sampler);

/* The time of `count` calls with nothing between them; NAN if their hold gave way. */
double sample_back_to_back(struct sampler *sampler, size_t count);

#endif

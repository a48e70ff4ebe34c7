/* One side's samples of one row in one process: all that a worker returns and a journal holds. */
#ifndef HARNESS_PROTOCOL_VISIT_H
#define HARNESS_PROTOCOL_VISIT_H

#include "results/result.h"

/* Calls up to this long are sampled often enough to show a slow path of 1 call in 50. */
#define SHORT_CALL_SECONDS 300e-6

/* TIMER_CALL is between events on a GPU, and the host's clock for a host benchmark. */
enum timer { TIMER_CALL, TIMER_DEVICE, TIMER_CPU, TIMER_BATCH, TIMERS };

struct series {
    float *values;
    size_t count;
};

struct visit {
    enum row_state state;
    struct series times[TIMERS];
    double timer_step;      /* of TIMER_CALL, as measured on this machine */
    double seconds;         /* all that the visit cost the driver, a worker's start included */
    uint64_t work_identity; /* of the call's kernels and their launches; 0 where unknown */
};

#endif

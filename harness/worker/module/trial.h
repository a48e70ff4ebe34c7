/* One job from start to end, inside the worker: describe, check, time, check again. */
#ifndef HARNESS_WORKER_MODULE_TRIAL_H
#define HARNESS_WORKER_MODULE_TRIAL_H

#include "harness/worker/module/workspace.h"

/* What a worker keeps for one device between rows. Starts as {.workspace.device = ...}. */
struct bench {
    struct workspace workspace;
    double timer_floor, paired_timer_floor;
};

/* After an outcome that is ROW_ERROR, nothing in the process can be trusted. */
void trial_run(struct bench *bench, const struct job *job, const wm_benchmark *const benchmarks[2],
               struct arena *arena, struct outcome *outcome);

#endif

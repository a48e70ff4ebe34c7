/* The workers of the two sides. Each times one program on one device, in one process. */
#ifndef HARNESS_DRIVER_LOOP_WORKERS_H
#define HARNESS_DRIVER_LOOP_WORKERS_H

#include "harness/driver/plan/plan.h"
#include "harness/driver/process/worker.h"

/* A request on its way to a program, and what came of it. */
struct job {
    const struct plan_row *row;
    struct request request;
    struct visit visit; /* its arena must be set */
    enum answer answer;
    struct error cause; /* of any answer but ANSWERED */
    double seconds;     /* that its worker has spent on it, without the other side's turns */
};

/* Starts with `arena` and `notes` set. */
struct workers {
    struct arena *arena;
    struct name_set *notes; /* gets the failures of tear-downs */
    struct side_worker {
        struct worker worker;
        const struct program *program;
        unsigned process;
        int device;
        bool only_traces;
    } sides[2];
};

/* Starts the job's worker unless it is running, and sets the job's answer. Unless it is to be
 * alone, the worker of `next`, which may be NULL, starts at the same time: no start may fall into
 * the other side's timing. */
void workers_prepare(struct workers *workers, struct job *job, const struct job *next,
                     struct timeouts timeouts);

/* Makes the visit of each job that is ANSWERED so far. Two jobs, one for each side, take turns. */
void workers_visit(struct workers *workers, struct job *jobs, size_t count,
                   struct timeouts timeouts);

/* How many have the device open. */
int workers_on(const struct workers *workers, int device);

void workers_stop(struct workers *workers);

#endif

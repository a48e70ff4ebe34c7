/* The one measuring loop: a policy picks visits, workers make them, and the journal keeps them. */
#ifndef HARNESS_DRIVER_LOOP_LOOP_H
#define HARNESS_DRIVER_LOOP_LOOP_H

#include "harness/driver/loop/backlog.h"
#include "harness/driver/loop/journal.h"
#include "harness/driver/loop/machine.h"
#include "harness/driver/loop/progress.h"
#include "harness/driver/loop/tally.h"

struct loop {
    struct arena *arena;
    struct sampling sampling; /* as the command line has it for all benchmarks */
    double hang_timeout;      /* 0 for the default */
    double deadline;          /* on the monotonic clock; a wait for a GPU's lock puts it off */
    double seconds_waited;    /* for GPUs' locks */
    struct progress progress;
    struct journal journal;
    struct machine machine;
    struct crew crew;
    struct backlog backlogs[2];
    struct name_set notes; /* for the result */

    bool gpu_is_shared;
    double occupants_due;
};

/* One command's use of the loop. */
struct agenda {
    struct policy *policy;
    const struct plan_row *(*row)(void *context, const struct order *order);
    void *context;
    struct tally *tallies[2]; /* by side, then by an order's row; the loop fills them in */
    double planted;           /* the share by which CMP's calls are made longer */
    double (*seconds_left)(const struct policy *policy); /* or NULL */
    bool keeps_workers; /* for the next agenda, whose orders may name the same process */
};

/* With the default settings. */
struct loop *loop_new(struct arena *arena);

/* A crash or a hang is a visit that ends in an error, and running out of time is no failure.
 * False after an interrupt, or a failure that no row is to blame for. */
bool loop_run(struct loop *loop, const struct agenda *agenda, struct error *error);

/* Each text is kept once. */
PRINTF_LIKE(2) void loop_note(struct loop *loop, const char *format, ...);

/* Stops the workers and lets go of the GPU. The journal stays open. */
void loop_end(struct loop *loop);

#endif

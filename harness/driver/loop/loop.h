/* The one measuring loop, which every command that times anything goes through.
 *
 * A command makes a loop with loop_new, and a workload: a policy, and the plan's rows that the
 * policy's row numbers stand for. loop_run asks the policy for requests until it has none. For each
 * request it gets a visit, from the journal if a resumed run has it there, and otherwise from a
 * worker (visits.h). It adds the visit to the row's tally and hands it to the policy. After
 * loop_end, record.h turns the tallies into a result. */
#ifndef HARNESS_DRIVER_LOOP_LOOP_H
#define HARNESS_DRIVER_LOOP_LOOP_H

#include "harness/driver/loop/journal.h"
#include "harness/driver/loop/machine.h"
#include "harness/driver/loop/progress.h"
#include "harness/driver/loop/tally.h"
#include "harness/driver/loop/visit_queue.h"
#include "harness/driver/loop/workers.h"
#include "harness/driver/policy/policy.h"

struct loop {
    struct arena *arena;
    struct sampling sampling; /* as the command line has it for all benchmarks */
    double hang_timeout;      /* 0 for the default */
    double deadline;          /* on the monotonic clock; a wait for a GPU's lock puts it off */
    double seconds_waited;    /* for GPUs' locks */
    struct progress progress;
    struct journal journal;
    struct machine machine;
    struct workers workers;
    struct visit_queue visit_queues[2];
    struct name_set notes; /* for the result */

    bool gpu_is_shared;
    double occupants_due, pass_started;
};

/* One command's use of the loop. */
struct workload {
    struct policy *policy;
    const struct plan_row *(*row)(void *context, const struct request *request);
    void *context;
    struct tally *tallies[2]; /* by side, then by a request's row; the loop fills them in */
    double planted;           /* the share by which CMP's calls are made longer */
    bool keeps_workers;       /* for the next workload, whose requests may name the same process */
};

/* With the default settings. */
struct loop *loop_new(struct arena *arena);

/* The seconds after which a call counts as hung. */
double loop_hang_timeout(const struct loop *loop);

struct policy_row loop_policy_row(const struct loop *loop, const struct plan_row *row);

/* A crash or a hang is a visit that ends in an error, and running out of time is no failure.
 * False after an interrupt, or a failure that no row is to blame for. */
bool loop_run(struct loop *loop, const struct workload *workload, struct error *error);

/* Each text is kept once. */
PRINTF_LIKE(2) void loop_note(struct loop *loop, const char *format, ...);

/* Stops the workers and lets go of the GPU. The journal stays open. */
void loop_end(struct loop *loop);

#endif

/* A series of jobs: it keeps a worker going, holds the GPU, and records what has finished. */
#ifndef HARNESS_DRIVER_LOOP_CAMPAIGN_H
#define HARNESS_DRIVER_LOOP_CAMPAIGN_H

#include "harness/driver/loop/journal.h"
#include "harness/driver/loop/worker.h"
#include "harness/driver/plan/catalogue.h"

struct campaign {
    struct arena *arena;
    struct measure_settings settings;
    double hang_timeout;
    double deadline; /* on the monotonic clock; infinite unless there is a budget */
    bool quiet;
    struct journal journal;
    struct gpu_survey survey; /* empty until campaign_survey */

    struct worker worker;
    /* It stays, with no context, because the driver starts far faster while a process has it open.
     */
    struct worker surveyor;
    const struct module **residents; /* admitted to this worker */
    size_t resident_count;
    int gpu, lock;
    bool progress_shown;
};

enum step {
    STEP_DONE,        /* there is an outcome, though it may be a skip or an error */
    STEP_OUT_OF_TIME, /* the deadline came first */
    STEP_STOPPED,     /* by an interrupt, or by a failure that no row is to blame for */
};

/* With the default settings. */
struct campaign *campaign_new(struct arena *arena);

bool campaign_survey(struct campaign *campaign, struct error *error);

/* `key` names the job in the journal, if there is one; a recovered outcome is not measured
 * again. A crash or a hang is an error outcome, and the next job gets a new worker. */
enum step campaign_measure(struct campaign *campaign, const struct job *job, uint64_t key,
                           struct outcome *outcome, struct error *error);

/* Comes before a job with these modules (`other` may be NULL): the worker is replaced if one that
 * it has loaded could stand in for their code. */
void campaign_admit(struct campaign *campaign, const struct module *one,
                    const struct module *other);

/* The next job runs in a new process. */
void campaign_fresh_worker(struct campaign *campaign);

/* Rewrites one line of a terminal; elsewhere it prints nothing. */
PRINTF_LIKE(2) void campaign_progress(struct campaign *campaign, const char *format, ...);
void campaign_clear_progress(struct campaign *campaign);

/* Stops the worker and lets go of the GPU. The journal stays open. */
void campaign_end(struct campaign *campaign);

#endif

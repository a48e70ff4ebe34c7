/* A worker process as the program sees it. Modules and CUDA live only in workers, so that a
 * crash, a hang or a ruined context ends a worker and nothing more. */
#ifndef HARNESS_DRIVER_LOOP_WORKER_H
#define HARNESS_DRIVER_LOOP_WORKER_H

#include "harness/worker/job.h"

#include <sys/types.h>

/* Starts as {0}: not running. */
struct worker {
    pid_t pid;
    int channel;
};

enum answer {
    ANSWERED,
    REFUSED,     /* the job could not be begun */
    CRASHED,     /* the worker died of its own fault */
    KILLED,      /* by someone else */
    TIMED_OUT,   /* and was stopped */
    INTERRUPTED, /* by SIGINT or SIGTERM, and was stopped */
};

struct answer_data {
    char *bytes; /* with a NUL after them */
    size_t size;
};

/* Starts the worker if it is not running. Any answer but ANSWERED explains itself in `error`. */
enum answer worker_ask(struct worker *worker, const struct job *job, double timeout,
                       struct arena *arena, struct answer_data *data, struct error *error);

/* Returns once the process is gone. */
void worker_stop(struct worker *worker);

/* From here on SIGINT and SIGTERM only set a flag. */
void catch_interrupts(void);
bool interrupted(void);

#endif

/* A worker process as the driver sees it. Benchmarks and CUDA live only in workers, so that a
 * crash, a hang or a ruined context ends a worker and nothing more. */
#ifndef HARNESS_DRIVER_PROCESS_WORKER_H
#define HARNESS_DRIVER_PROCESS_WORKER_H

#include "harness/driver/code/kind.h"
#include "harness/driver/process/child.h"
#include "harness/protocol/request.h"

struct program_start {
    enum program_kind kind;
    const char *path;         /* absolute */
    const char *const *words; /* a suite's own command line, then NULL; or NULL */
    bool by_user;             /* the user started the suite, so its main gets to finish */
};

/* Starts as {0}: not running. */
struct worker {
    pid_t child;
    int channel;
    bool ends_itself;
};

enum answer {
    ANSWERED,
    REFUSED,     /* the request could not be begun */
    CRASHED,     /* the worker died or hung, of its own fault */
    KILLED,      /* by someone else */
    CUT_OFF,     /* by the deadline */
    INTERRUPTED, /* by SIGINT or SIGTERM */
};

struct patience {
    double silence;  /* the longest that no call of the benchmark may return */
    double deadline; /* on the monotonic clock */
};

/* With PROGRAM_NONE, the worker can only survey. */
bool worker_start(struct worker *worker, const struct program_start *program, bool only_listing,
                  struct error *error);

/* A worker that is gone shows in the answer. */
void worker_send(struct worker *worker, const struct request *request);

/* Any answer but ANSWERED explains itself in `error`, and leaves the worker stopped. */
enum answer worker_await(struct worker *worker, struct patience patience, struct arena *arena,
                         struct message *reply, struct error *error);

/* Both for workers in any state. The first only begins what the second waits for. */
void worker_dismiss(struct worker *worker);
void worker_stop(struct worker *worker);

#endif

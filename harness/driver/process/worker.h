/* A worker process as the driver sees it. Benchmarks and CUDA live only in workers, so that a
 * crash, a hang or a ruined context ends a worker and nothing more. */
#ifndef HARNESS_DRIVER_PROCESS_WORKER_H
#define HARNESS_DRIVER_PROCESS_WORKER_H

#include "harness/driver/kind/kind.h"

/* Starts as {0}: not running. */
struct worker {
    pid_t child;
    int channel;
    bool ends_itself;
};

/* With no kind of program, the worker can only survey. */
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

/* A worker process as the driver sees it. Benchmarks and CUDA live only in workers, so that a
 * crash, a hang or a ruined context ends a worker and nothing more. */
#ifndef HARNESS_DRIVER_PROCESS_WORKER_H
#define HARNESS_DRIVER_PROCESS_WORKER_H

#include "harness/driver/kind/kind.h"
#include "harness/protocol/channel.h"

/* Starts as {0}: not running. */
struct worker {
    pid_t child;
    int channel;
    const char *path; /* of its program, or NULL */
};

/* With no kind of program, the worker can only survey. */
bool worker_start(struct worker *worker, const struct program_start *program, bool only_listing,
                  struct error *error);

/* A worker that is gone shows in the answer. */
void worker_send(struct worker *worker, const struct request *request);

/* With PAUSED, the reply is a struct turn. Any other answer but ANSWERED explains itself in
 * `error`, and leaves the worker stopped. */
enum answer worker_await(struct worker *worker, struct timeouts timeouts, struct arena *arena,
                         struct message *reply, struct error *error);

void worker_resume(struct worker *worker, struct turn turn);

/* These three take workers in any state. A worker that is stopped ends as a program does, so that
 * its tear-down runs. If that fails, worker_stop says so on standard error, and gives the same
 * text, which holds until its next call. worker_dismiss only begins what worker_stop waits for. */
void worker_dismiss(struct worker *worker);
const char *worker_stop(struct worker *worker);
void worker_kill(struct worker *worker);

#endif

/* How long the driver waits for a program, and how the waiting ends. */
#ifndef HARNESS_DRIVER_PROCESS_ANSWER_H
#define HARNESS_DRIVER_PROCESS_ANSWER_H

#include "results/support/error.h"

enum answer {
    ANSWERED,
    PAUSED,      /* to let the other side take its turn */
    REFUSED,     /* the request could not be begun */
    CRASHED,     /* the worker died or hung, of its own fault */
    KILLED,      /* by someone else */
    CUT_OFF,     /* by the deadline */
    INTERRUPTED, /* by SIGINT or SIGTERM */
};

struct timeouts {
    double silence;  /* the longest that no call of the benchmark may return */
    double deadline; /* on the monotonic clock */
};

/* The answer once we have stopped waiting for a program. `awaited` is what did not happen, such as
 * "call returned". `hung` is false where the deadline came first. */
enum answer answer_after_waiting(const char *awaited, struct timeouts timeouts, bool hung,
                                 struct error *error);

#endif

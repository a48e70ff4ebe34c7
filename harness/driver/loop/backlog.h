/* Visits that a black box has made ahead of their turn, as it makes many in one process. */
#ifndef HARNESS_DRIVER_LOOP_BACKLOG_H
#define HARNESS_DRIVER_LOOP_BACKLOG_H

#include "harness/driver/plan/plan.h"

/* It keeps a command line within the system's limit. */
enum { BACKLOG_ROWS = 1000 };

/* One side's. Starts as {0}. */
struct backlog {
    struct arena arena;
    struct visit *visits;
    size_t count, taken;
};

/* Makes the visits of as many of the requests as end without a crash; a first one that crashes by
 * itself is the answer. They are of one side, program and device. */
enum answer backlog_fill(struct backlog *backlog, const struct program *program,
                         const struct request *requests, size_t count, const char *gpu_uuid,
                         struct patience patience, struct error *error);
void backlog_clear(struct backlog *backlog);

#endif

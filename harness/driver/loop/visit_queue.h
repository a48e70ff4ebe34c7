/* Visits that a black box has made ahead of their turn, as it makes many in one process. */
#ifndef HARNESS_DRIVER_LOOP_VISIT_QUEUE_H
#define HARNESS_DRIVER_LOOP_VISIT_QUEUE_H

#include "harness/driver/plan/plan.h"

/* It keeps a command line within the system's limit. */
enum { VISIT_QUEUE_ROWS = 1000 };

/* One side's. Starts as {0}. */
struct visit_queue {
    struct arena arena;
    struct visit *visits;
    size_t count, taken;
};

/* Makes the visits of as many of the requests as end without a crash; a first one that crashes by
 * itself is the answer. They are of one side, program and device. */
enum answer visit_queue_fill(struct visit_queue *visit_queue, const struct program *program,
                             const struct request *requests, size_t count, const char *gpu_uuid,
                             struct timeouts timeouts, struct error *error);
void visit_queue_clear(struct visit_queue *visit_queue);

#endif

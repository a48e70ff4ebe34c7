/* How the loop gets visits made: by workers or by a black box, on a GPU that it has locked. */
#ifndef HARNESS_DRIVER_LOOP_VISITS_H
#define HARNESS_DRIVER_LOOP_VISITS_H

#include "harness/driver/loop/loop.h"

/* The requests that a policy gave at once, from the next one that is due. */
struct due_requests {
    const struct workload *workload;
    const struct request *first, *end;
};

/* The request with the loop's part filled in. */
struct job job_for(const struct workload *workload, const struct request *request,
                   struct arena *arena);

/* Gives an answer to the job of the first request, or to those of the first two, which take turns.
 * A job whose worker crashed or was killed has a visit that says so. */
void make_visits(struct loop *loop, struct due_requests due, struct job *jobs, size_t count);

bool is_black_box(const struct job *job);
uint64_t journal_key(const struct request *request);

#endif

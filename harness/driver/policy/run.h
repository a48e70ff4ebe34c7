/* The policy of `run`. It traces all of a program's rows, and then times those whose calls tracing
 * has lengthened. In that order a worker attaches CUPTI only once, and leaves it only once. */
#ifndef HARNESS_DRIVER_POLICY_RUN_H
#define HARNESS_DRIVER_POLICY_RUN_H

#include "harness/driver/policy/policy.h"

/* The rows must outlast the policy. */
struct policy *run_policy(struct arena *arena, const struct policy_row *rows, size_t row_count);

#endif

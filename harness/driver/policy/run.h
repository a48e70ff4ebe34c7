/* The policy of `run`: one thorough visit to each row, as long as the stopping criterion asks. */
#ifndef HARNESS_DRIVER_POLICY_RUN_H
#define HARNESS_DRIVER_POLICY_RUN_H

#include "harness/driver/policy/policy.h"

struct policy *run_policy(struct arena *arena, size_t row_count);

#endif

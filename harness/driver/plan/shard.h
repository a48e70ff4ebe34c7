/* Splitting rows among shards. It depends on the rows alone, so every shard finds the same. */
#ifndef HARNESS_DRIVER_PLAN_SHARD_H
#define HARNESS_DRIVER_PLAN_SHARD_H

#include "harness/driver/plan/plan.h"

/* A guess at the seconds that a row takes. */
double row_cost(const struct plan_row *row);

/* Deals the rows out, the costliest first and each to the shard with least so far. Keeps this
 * shard's at the front of the array, in their order, and gives their number. */
size_t keep_shard(struct arena *arena, void *rows, size_t row_size, const double *costs,
                  size_t row_count, const struct result_shard *shard);

#endif

/* Splitting rows among shards. Every shard finds the same split from the same rows and costs. */
#ifndef HARNESS_DRIVER_PLAN_SHARD_H
#define HARNESS_DRIVER_PLAN_SHARD_H

#include "harness/driver/plan/plan.h"

/* The seconds that rows took in an earlier result. Starts as {0}, which knows none. */
struct known_costs {
    struct name_set labels;
    double *seconds;
    size_t count;
    double total;
};

void costs_learn(struct arena *arena, struct known_costs *costs, const struct result *result);
/* For a row that is not known: the mean of those that are, or else a guess from its size. */
double row_cost(const struct known_costs *costs, const struct plan_row *row);

/* Deals the rows out, the costliest first and each to the shard with least so far. Keeps this
 * shard's at the front of the array, in their order, and gives their number. */
size_t keep_shard(struct arena *arena, void *rows, size_t row_size, const double *costs,
                  size_t row_count, const struct result_shard *shard);

#endif

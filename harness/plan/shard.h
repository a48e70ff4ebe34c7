/* Splitting rows among shards. It depends on the rows alone, so every shard finds the same. */
#ifndef HARNESS_PLAN_SHARD_H
#define HARNESS_PLAN_SHARD_H

#include "harness/plan/plan.h"

/* A guess at the seconds that a row takes. */
double row_cost(const struct plan_row *row);

/* Each row's shard, from 1: the costliest rows first, each to the shard with least so far. */
unsigned *shard_rows(struct arena *arena, const double *costs, size_t row_count,
                     unsigned shard_count);

#endif

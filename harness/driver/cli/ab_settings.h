/* From the options of `ab` to the settings of its study. */
#ifndef HARNESS_DRIVER_CLI_AB_SETTINGS_H
#define HARNESS_DRIVER_CLI_AB_SETTINGS_H

#include "harness/driver/cli/ab.h"

/* Starts a study that has no rows yet. */
bool ab_begin_study(struct invocation *call, struct ab *ab, struct study *study);
/* Gives the pair the budgets that the comparison will hold it to. */
void ab_set_budgets(const struct compare_options *options, struct pair *pair);
/* Shards and resumed runs must agree on it. */
uint64_t ab_settings_hash(struct arena *arena, const struct study *study);
/* Applies --budget, counting from `start` on the monotonic clock. */
void ab_set_time_limit(const struct ab *ab, double start);

#endif

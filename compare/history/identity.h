/* What makes two rows one series, and two results one run. */
#ifndef COMPARE_HISTORY_IDENTITY_H
#define COMPARE_HISTORY_IDENTITY_H

#include "results/result.h"

/* The GPU's model, or "" for a row without a device. */
const char *model_of(const struct result *result, const struct result_row *row);

/* Numbers in the axes count by value, so that a run's CSV and JSON agree, unless `as_written`. */
const char *series_key(struct arena *arena, const struct result *result,
                       const struct result_benchmark *benchmark, const struct result_row *row,
                       bool as_written);

/* False for a row that was skipped, failed or gave a wrong result. */
bool has_points(const struct result_row *row);

/* Equal for two readings of one file, whatever its path. */
const char *run_digest(struct arena *arena, const struct result *result);

#endif

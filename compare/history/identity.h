/* What makes two rows one series, and two results one run. */
#ifndef COMPARE_HISTORY_IDENTITY_H
#define COMPARE_HISTORY_IDENTITY_H

#include "results/result.h"

/* The GPU's model, or "" for a row without a device. */
const char *model_of(const struct result *result, const struct result_row *row);

/* Gives the rows of one result their keys in the store. Starts as {.arena = ..., .result = ...}. */
struct series_keys {
    struct arena *arena;
    const struct result *result;
    struct name_set seen;
    struct occurrence *occurrences;
    size_t count;
};

struct series_key {
    const char *text;
    size_t place; /* 2 for the second row of the same name and device, which is its own series */
};

/* Call it for every row in order, measured or not. Cards of one model share their keys. */
struct series_key next_series_key(struct series_keys *keys,
                                  const struct result_benchmark *benchmark,
                                  const struct result_row *row);

/* False for a row that was skipped, failed or gave a wrong result. */
bool has_points(const struct result_row *row);

/* Equal for two readings of one file, whatever its path. */
const char *run_digest(struct arena *arena, const struct result *result);

#endif

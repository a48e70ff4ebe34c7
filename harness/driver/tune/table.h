/* A benchmark's table of tuned settings: lines of C that the benchmark includes as wm_tuned[]. */
#ifndef HARNESS_DRIVER_TUNE_TABLE_H
#define HARNESS_DRIVER_TUNE_TABLE_H

#include "harness/driver/tune/setting.h"
#include "results/support/arena.h"

#include <stdio.h>

/* Starts as {.arena = ..., .space = ...}. Lines are sorted by architecture, type and size. */
struct tuned_table {
    struct arena *arena;
    const struct space *space;
    wm_tuned *lines;
    size_t count;
};

/* The rows that one line is for. Both sizes are included. */
struct coverage {
    int sm;
    wm_type type;
    uint64_t min_elements, max_elements;
};

bool tuned_line_precedes(const wm_tuned *one, const wm_tuned *other);

/* What the benchmark would use, as wm_find_tuned finds it. */
struct setting tuned_table_find(const struct tuned_table *table, int sm, wm_type type,
                                uint64_t elements);

/* Changes what is found within the coverage, and nowhere else. */
void tuned_table_set(struct tuned_table *table, const struct coverage *coverage,
                     const struct setting *setting);

/* A missing or empty file is an empty table. Anything that writing would lose is an error. */
bool tuned_table_read(struct tuned_table *table, const char *path, struct error *error);
void tuned_table_write(const struct tuned_table *table, FILE *stream);

#endif

/* The policy of `tune`: the search of one cell, replayed on the visits so far until it asks for one
 * that has not been made. */
#ifndef HARNESS_DRIVER_TUNE_EXPLORE_H
#define HARNESS_DRIVER_TUNE_EXPLORE_H

#include "harness/driver/policy/policy.h"
#include "harness/driver/tune/search.h"

/* Starts as explore_cell gives it. An order's row is 0 for the cell's first. */
struct exploration {
    struct policy policy;
    struct arena *arena;
    const struct space *space;
    const struct setting *current, *hint;
    struct stopwatch stopwatch;
    struct time_reading *readings;
    size_t reading_count, replayed;

    struct request request;
    struct setting setting; /* of the order */
    struct search_result found;
    bool *skipped; /* for each row, by the current setting */
    bool unchecked;
    const char *fault; /* why the first wrong setting was, or NULL */
    struct setting faulty;
    size_t faulty_row;
};

struct exploration *explore_cell(struct arena *arena, const struct space *space,
                                 const struct setting *current, const struct setting *hint,
                                 size_t row_count, double min_effect);

#endif

/* The policy of `tune` for one cell. To find the next visit, it replays the search on the timings
 * so far, until the search asks for one that has not been made. */
#ifndef HARNESS_DRIVER_TUNE_EXPLORE_H
#define HARNESS_DRIVER_TUNE_EXPLORE_H

#include "harness/driver/policy/policy.h"
#include "harness/driver/tune/search.h"

/* Starts as explore_cell gives it. A request's row counts from the cell's first. */
struct exploration {
    struct policy policy;
    struct arena *arena;
    const struct space *space;
    const struct setting *current, *hint;
    struct stopwatch stopwatch;
    struct time_reading *readings;
    size_t reading_count, replayed;

    struct request request;
    struct setting setting; /* of the request */
    struct search_result found;
    bool *skipped; /* for each row, by the current setting */
    bool unchecked;
    const char *fault; /* what went wrong with the first wrong setting, or NULL */
    struct setting faulty;
    size_t faulty_row;
};

struct exploration *explore_cell(struct arena *arena, const struct space *space,
                                 const struct setting *current, const struct setting *hint,
                                 size_t row_count, double min_effect);

#endif

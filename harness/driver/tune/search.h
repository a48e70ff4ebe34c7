/* Looks for the best setting of a few rows. It measures nothing itself, but asks its stopwatch. */
#ifndef HARNESS_DRIVER_TUNE_SEARCH_H
#define HARNESS_DRIVER_TUNE_SEARCH_H

#include "harness/driver/tune/setting.h"
#include "results/support/arena.h"

/* Spaces up to this size are tried whole. Larger ones are searched one axis at a time. */
enum { SEARCH_WHOLE_LIMIT = 48 };

/* A quick reading has few samples and one check. A careful one also tries the problem's probes. */
enum effort { EFFORT_QUICK, EFFORT_CAREFUL };

enum reading_state { READING_TIMED, READING_SKIPPED, READING_WRONG, READING_STOPPED };

struct time_reading {
    enum reading_state state;
    double seconds, standard_error;
};

/* READING_STOPPED ends the search. Given the same readings, it always takes the same path. */
struct stopwatch {
    struct time_reading (*read)(void *context, const struct setting *, size_t row, enum effort);
    void *context;
    size_t row_count;
    double min_effect; /* a smaller gain or loss would not count in the confirmation */
};

enum search_end {
    SEARCH_NOTHING_BETTER,
    SEARCH_FOUND_BETTER, /* by one process's readings, so it has yet to be confirmed */
    SEARCH_FOUND_RIGHT,  /* the current setting is wrong, and this is the best that is not */
    SEARCH_ALL_WRONG,
    SEARCH_SKIPPED, /* the current setting skips every row */
    SEARCH_STOPPED,
};

struct search_result {
    enum search_end end;
    struct setting best; /* the current one unless something was found */
    size_t tried, wrong, pruned;
};

/* `hint` is a setting that did well on similar rows, or NULL. */
struct search_result search_settings(struct arena *arena, const struct space *space,
                                     const struct setting *current, const struct setting *hint,
                                     const struct stopwatch *stopwatch);

#endif

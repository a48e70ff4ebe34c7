/* The level that a series has now, and how far its runs stray from it. */
#ifndef COMPARE_HISTORY_RECENT_H
#define COMPARE_HISTORY_RECENT_H

#include "compare/history/series.h"

struct recent_level {
    struct point median;
    double margin; /* as a measurement's run_margin */
};

/* Of the points since the last step, but of no more than `most_commits` commits. */
struct recent_level recent_level(const struct history *history, const struct point *points,
                                 size_t count, uint64_t most_commits);

#endif

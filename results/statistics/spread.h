/* What the rows of one program show of how far two processes differ, by the length of the call. */
#ifndef RESULTS_STATISTICS_SPREAD_H
#define RESULTS_STATISTICS_SPREAD_H

#include <stddef.h>

enum { SPREAD_OCTAVES = 32 };

/* Of log ratios, about zero and not about their mean: the rows of a process share much of its
 * offset, which would otherwise go unseen. Real changes only make it larger. */
struct spread {
    double squares;
    size_t count;
};

/* Starts as {0}. */
struct spread_pool {
    struct spread octaves[SPREAD_OCTAVES];
};

void spread_add(struct spread_pool *pool, double seconds, double log_ratio);

/* That of calls about this long. Where they are few, shorter ones join them, which vary more. */
struct spread spread_near(const struct spread_pool *pool, double seconds);

#endif

/* How far two processes differ, as the rows of one program show it, by the length of the call. */
#ifndef RESULTS_STATISTICS_SPREAD_H
#define RESULTS_STATISTICS_SPREAD_H

#include <stddef.h>

enum { SPREAD_OCTAVES = 32 };

/* A sum of squared log ratios, and its degrees of freedom. */
struct spread {
    double squares;
    size_t degrees;
};

/* Starts as {0}. */
struct spread_pool {
    struct spread octaves[SPREAD_OCTAVES];
};

void spread_add(struct spread_pool *pool, double seconds, struct spread row);

/* That of the other calls about as long as one whose own spread is in the pool. Where they are
 * few, shorter ones join them, since those vary more. */
struct spread spread_of_others(const struct spread_pool *pool, double seconds, struct spread own);

#endif

/* Tests whether two stretches of values are two levels, or one level and its noise. */
#ifndef COMPARE_HISTORY_LEVELS_H
#define COMPARE_HISTORY_LEVELS_H

#include <stddef.h>

/* In normal noise, the standard deviation is this many median absolute deviations. */
#define MAD_TO_DEVIATION 1.4826

struct level {
    const double *sorted;
    size_t count;
};

/* Sorts a copy of the values in `room`. */
struct level level_of(const double *values, size_t count, double *room);

double level_median(struct level level);

/* How far the 95% interval of the median reaches above it, or below it. */
double level_margin(struct level level, int direction);

/* At most the log of the chance that noise alone lifts `high` this far above `low`. */
double levels_log_chance(struct level low, struct level high);

#endif

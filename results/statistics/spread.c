#include "results/statistics/spread.h"

#include <math.h>

enum { ENOUGH_RATIOS = 8 };

/* The first ends at 0.12 us, and the last begins at two minutes. */
static int octave_of(double seconds)
{
    return (int)fmin(fmax(logb(seconds) + 24, 0), SPREAD_OCTAVES - 1);
}

void spread_add(struct spread_pool *pool, double seconds, double log_ratio)
{
    struct spread *spread = &pool->octaves[octave_of(seconds)];
    spread->squares += log_ratio * log_ratio;
    spread->count++;
}

struct spread spread_near(const struct spread_pool *pool, double seconds)
{
    struct spread sum = {0};
    for (int octave = octave_of(seconds); octave >= 0 && sum.count < ENOUGH_RATIOS; octave--) {
        sum.squares += pool->octaves[octave].squares;
        sum.count += pool->octaves[octave].count;
    }
    return sum;
}

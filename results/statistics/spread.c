#include "results/statistics/spread.h"

#include <math.h>

enum { ENOUGH_DEGREES = 8 };

/* The first ends at 0.12 us, and the last begins at two minutes. */
static int octave_of(double seconds)
{
    return (int)fmin(fmax(logb(seconds) + 24, 0), SPREAD_OCTAVES - 1);
}

void spread_add(struct spread_pool *pool, double seconds, struct spread row)
{
    struct spread *spread = &pool->octaves[octave_of(seconds)];
    spread->squares += row.squares;
    spread->degrees += row.degrees;
}

struct spread spread_of_others(const struct spread_pool *pool, double seconds, struct spread own)
{
    struct spread sum = {0};
    for (int at = octave_of(seconds); at >= 0 && sum.degrees < ENOUGH_DEGREES + own.degrees; at--) {
        sum.squares += pool->octaves[at].squares;
        sum.degrees += pool->octaves[at].degrees;
    }
    return (struct spread){fmax(sum.squares - own.squares, 0), sum.degrees - own.degrees};
}

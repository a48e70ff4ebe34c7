#include "compare/history/levels.h"

#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The running median sorts a handful of values for every point, where qsort is slow. */
enum { HANDFUL = 8 };

static void sort_handful(double *values, size_t count)
{
    for (size_t sorted = 1; sorted < count; sorted++)
        for (size_t i = sorted; i; i--) {
            const double low = values[i] < values[i - 1] ? values[i] : values[i - 1];
            values[i] = values[i] < values[i - 1] ? values[i - 1] : values[i];
            values[i - 1] = low;
        }
}

struct level level_of(const double *values, size_t count, double *room)
{
    memcpy(room, values, count * sizeof *room);
    if (count > HANDFUL)
        qsort(room, count, sizeof *room, order_doubles);
    else
        sort_handful(room, count);
    return (struct level){room, count};
}

double level_median(struct level level)
{
    return level.sorted[(level.count - 1) / 2] / 2 + level.sorted[level.count / 2] / 2;
}

double level_margin(struct level level, int direction)
{
    double count = (double)level.count;
    size_t outside = (size_t)fmax(0, (count - 1.96 * sqrt(count) - 1) / 2);
    return fabs(level.sorted[direction > 0 ? level.count - 1 - outside : outside] -
                level_median(level));
}

/* Mann and Whitney's U: the pairs that are out of order, with a tie as half. */
static double count_inversions(struct level low, struct level high)
{
    size_t below = 0;
    size_t not_above = 0;
    double inversions = 0;
    for (size_t i = 0; i < low.count; i++) {
        while (below < high.count && high.sorted[below] < low.sorted[i])
            below++;
        while (not_above < high.count && high.sorted[not_above] <= low.sorted[i])
            not_above++;
        inversions += (double)(below + not_above) / 2;
    }
    return inversions;
}

/* Chernoff's bound from the exact generating function of U, which holds at any tilt. The normal
 * approximation is useless this far out: it can never find a step a few runs from the end. */
static double rank_log_chance(struct level low, struct level high)
{
    double inversions = count_inversions(low, high);
    size_t shorter = low.count < high.count ? low.count : high.count;
    double longer = (double)(low.count + high.count - shorter);
    double best = 0;
    for (int quarters = 0; quarters < 100; quarters++) {
        double tilt = 8 * exp2(-quarters / 4.0);
        double bound = tilt * inversions;
        for (size_t i = 1; i <= shorter; i++)
            bound += log(expm1(-tilt * (longer + (double)i)) / expm1(-tilt * (double)i) *
                         (double)i / (longer + (double)i));
        if (best < 0 && bound > best)
            break;
        best = fmin(best, bound);
    }
    return best;
}

static double level_range(struct level level)
{
    return level.sorted[level.count - 1] - level.sorted[0];
}

static double sum_squares(struct level level, double *mean)
{
    double squares = 0;
    *mean = 0;
    for (size_t i = 0; i < level.count; i++)
        *mean += level.sorted[i] / (double)level.count;
    for (size_t i = 0; i < level.count; i++)
        squares += (level.sorted[i] - *mean) * (level.sorted[i] - *mean);
    return squares;
}

/* A rank test ignores a step's size, so a short history needs Student's test. That assumes normal
 * tails, so it is used only if the gap between the levels is over half the range of either. */
static double gap_log_chance(struct level low, struct level high)
{
    double gap = high.sorted[0] - low.sorted[low.count - 1];
    if (gap <= fmax(level_range(low), level_range(high)) / 2)
        return 0;
    double low_mean = 0;
    double high_mean = 0;
    double within = sum_squares(low, &low_mean) + sum_squares(high, &high_mean);
    double count = (double)(low.count + high.count);
    double between = pow(high_mean - low_mean, 2) * (double)low.count * (double)high.count / count;
    return -(count - 2) / 2 * log1p(between / within);
}

double levels_log_chance(struct level low, struct level high)
{
    return fmin(rank_log_chance(low, high), gap_log_chance(low, high)) + M_LN2;
}

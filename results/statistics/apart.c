#include "results/statistics/apart.h"

#include <math.h>

enum { FEWEST_SAMPLES = 5 };
/* Each of two equal outliers holds half of the squares. */
#define LONE_SHARE (2.0 / 3)
#define STANDARD_ERRORS 3.0
/* For a normal distribution, a median's standard error is this many times IQR / sqrt(count). */
#define MEDIAN_ERROR 0.93

struct timing without_lone_stall(struct timing timing)
{
    const double count = (double)timing.count;
    const double squares = pow(timing.noise * timing.mean, 2) * (count - 1);
    const double own = pow(timing.max - timing.mean, 2) * count / (count - 1);
    if (timing.count < FEWEST_SAMPLES || !(own > LONE_SHARE * squares) ||
        !(timing.max < count * timing.mean))
        return timing;
    timing.mean = (count * timing.mean - timing.max) / (count - 1);
    timing.noise = sqrt(fmax(squares - own, 0) / (count - 2)) / timing.mean;
    timing.count--;
    return timing;
}

static double doubt(double ref, double ref_error, double cmp_error, double offset)
{
    return (STANDARD_ERRORS * hypot(ref_error, cmp_error) + offset) / ref + PROCESS_SHARE;
}

static double root_of_count(const struct timing *timing)
{
    return timing->count < FEWEST_SAMPLES ? NAN : sqrt((double)timing->count);
}

double doubt_of_means(const struct timing *ref, const struct timing *cmp, double offset)
{
    return doubt(ref->mean, ref->noise * ref->mean / root_of_count(ref),
                 cmp->noise * cmp->mean / root_of_count(cmp), offset);
}

double doubt_of_medians(const struct timing *ref, const struct timing *cmp, double offset)
{
    return doubt(ref->median, MEDIAN_ERROR * (ref->q3 - ref->q1) / root_of_count(ref),
                 MEDIAN_ERROR * (cmp->q3 - cmp->q1) / root_of_count(cmp), offset);
}

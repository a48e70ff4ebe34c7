#include "results/statistics/apart.h"

#include <math.h>

/* Two processes, or two builds of the same code, may differ by this for no reason. */
#define PROCESS_SHARE 0.01

enum { FEWEST_SAMPLES = 5 };
/* Each of two equal outliers holds half of the squares. */
#define LONE_SHARE (2.0 / 3)
#define STANDARD_ERRORS 3.0
/* For a normal distribution, a median's standard error is this many times IQR / sqrt(count). */
#define MEDIAN_ERROR 0.93

/* The timing less its slowest sample, where that one holds most of all the scatter: a stall strikes
 * once, and a slow path again and again. Otherwise it is given back as it is. */
static struct timing without_lone_stall(struct timing timing)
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

static double standard_error(struct timing timing, double scatter)
{
    return timing.count < FEWEST_SAMPLES ? NAN : scatter / sqrt((double)timing.count);
}

/* How far a ratio to `ref` may be off, given the standard error of the difference. */
static double margin(double error, double offset, double ref)
{
    return (STANDARD_ERRORS * error + offset) / ref + PROCESS_SHARE;
}

struct apart_estimate apart_by_means(struct separate_runs runs)
{
    const struct timing ref = without_lone_stall(runs.ref);
    const struct timing cmp = without_lone_stall(runs.cmp);
    const bool stalled = ref.count != runs.ref.count || cmp.count != runs.cmp.count;
    const double loss = stalled ? cmp.mean / ref.mean - 1 : runs.loss;
    const bool trusted = stalled ? loss > fmin(ref.noise, cmp.noise) : runs.outside_noise;
    const double error =
        hypot(standard_error(ref, ref.noise * ref.mean), standard_error(cmp, cmp.noise * cmp.mean));
    const double low = trusted ? loss : loss - margin(error, runs.offset, ref.mean);
    const char *how = trusted ? "" : " beyond doubt";
    return (struct apart_estimate){{loss, low, loss}, stalled ? " without a lone stall" : how};
}

struct apart_estimate apart_by_medians(struct separate_runs runs)
{
    const struct timing ref = without_lone_stall(runs.ref);
    const struct timing cmp = without_lone_stall(runs.cmp);
    const double loss = cmp.median / ref.median - 1;
    const double error =
        hypot(standard_error(ref, ref.q3 - ref.q1), standard_error(cmp, cmp.q3 - cmp.q1));
    const double low = loss - margin(MEDIAN_ERROR * error, runs.offset, ref.median);
    return (struct apart_estimate){{loss, low, loss}, " at the median"};
}

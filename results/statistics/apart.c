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

static double root_of_count(const struct timing *timing)
{
    return timing->count < FEWEST_SAMPLES ? NAN : sqrt((double)timing->count);
}

/* How far cmp / ref - 1 may be off, given each side's standard deviation; NAN if unknown. */
static double margin(const struct separate_runs *runs, double ref, double ref_scatter,
                     double cmp_scatter)
{
    const double error =
        hypot(ref_scatter / root_of_count(&runs->ref), cmp_scatter / root_of_count(&runs->cmp));
    return (STANDARD_ERRORS * error + runs->offset) / ref + PROCESS_SHARE;
}

static struct separate_runs without_stalls(struct separate_runs runs)
{
    runs.ref = without_lone_stall(runs.ref);
    runs.cmp = without_lone_stall(runs.cmp);
    return runs;
}

struct apart_estimate apart_by_means(struct separate_runs runs)
{
    const struct separate_runs calm = without_stalls(runs);
    const struct timing ref = calm.ref;
    const struct timing cmp = calm.cmp;
    const bool stalled = ref.count != runs.ref.count || cmp.count != runs.cmp.count;
    const double loss = stalled ? cmp.mean / ref.mean - 1 : runs.loss;
    const bool trusted = stalled ? loss > fmin(ref.noise, cmp.noise) : runs.outside_noise;
    const double low =
        trusted ? loss : loss - margin(&calm, ref.mean, ref.noise * ref.mean, cmp.noise * cmp.mean);
    const char *how = trusted ? "" : " beyond doubt";
    return (struct apart_estimate){{loss, low, loss}, stalled ? " without a lone stall" : how};
}

struct apart_estimate apart_by_medians(struct separate_runs runs)
{
    runs = without_stalls(runs);
    const double loss = runs.cmp.median / runs.ref.median - 1;
    const double low =
        loss - margin(&runs, runs.ref.median, MEDIAN_ERROR * (runs.ref.q3 - runs.ref.q1),
                      MEDIAN_ERROR * (runs.cmp.q3 - runs.cmp.q1));
    return (struct apart_estimate){{loss, low, loss}, " at the median"};
}

struct apart_estimate apart_from_level(struct separate_runs runs, double run_margin)
{
    struct apart_estimate found = apart_by_means(runs);
    found.estimate.low = found.estimate.change - run_margin;
    found.how = "";
    return found;
}

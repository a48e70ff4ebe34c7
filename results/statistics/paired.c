#include "results/statistics/paired.h"

#include "results/statistics/student.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

enum { PROCESSES_A_TRIM = 8, LEAST_DEGREES = 2 };

/* Rows of one length do not vary quite alike, so together they count as this many processes. */
enum { MOST_PRIOR_DEGREES = 8 };

/* A row is looked at after every pair of processes, and each look is a chance to err. By Pocock's
 * (1977) boundary, 100 looks at a twelfth of alpha each err about as often as one look at alpha. */
#define LOOK_SHARE (1.0 / 12)

/* The host's interruptions move a visit's mean by up to about this, on either side. */
#define USUAL_OUTLIERS 0.02

/* A call that does no work still needs a logarithm. */
#define LEAST_SECONDS 1e-9

struct visit_pair pair_visits(struct reduction ref, struct reduction cmp)
{
    struct visit_pair pair = {0};
    const struct reduction sides[] = {ref, cmp};
    for (int side = 0; side < 2; side++) {
        const double times[] = {sides[side].typical, sides[side].mean};
        const double errors[] = {sides[side].error, sides[side].mean_error};
        for (enum statistic by = 0; by < STATISTICS; by++) {
            pair.times[by][side] = (float)fmax(times[by], LEAST_SECONDS);
            pair.variance[by] += (float)pow(errors[by] / pair.times[by][side], 2);
        }
    }
    return pair;
}

static double log_ratio(const struct visit_pair *pair, enum statistic by)
{
    return log((double)pair->times[by][1] / pair->times[by][0]);
}

struct centre {
    double value;
    size_t kept;
    struct spread spread;
};

/* Yuen's trimmed mean: an eighth of the values at each end count only as the nearest other one. */
static struct centre centre_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, order_doubles);
    const size_t trim = count / PROCESSES_A_TRIM;
    const size_t kept = count - 2 * trim;
    double sum = 0;
    for (size_t i = trim; i < trim + kept; i++)
        sum += values[i];
    const double least = values[trim];
    const double most = values[trim + kept - 1];
    const double middle = (sum + (double)trim * (least + most)) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(values[i], least), most) - middle, 2);
    return (struct centre){sum / (double)kept, kept, {squares, kept - 1}};
}

static struct centre centre_of_ratios(const struct visit_pair *pairs, size_t count,
                                      enum statistic by)
{
    double ratios[PAIRED_MOST_PROCESSES];
    for (size_t i = 0; i < count; i++)
        ratios[i] = log_ratio(&pairs[i], by);
    return centre_of(ratios, count);
}

/* One ratio has no spread about its mean, so it counts about zero. That includes the offset that
 * all rows of a process share, and a real change can only make it larger. */
struct spread paired_spread(const struct visit_pair *pairs, size_t count)
{
    const struct centre ratio = centre_of_ratios(pairs, count, BY_TYPICAL);
    return count > 1 ? ratio.spread : (struct spread){ratio.value * ratio.value, 1};
}

/* Where each process lands in one of two speed modes, a pair has the slow one on a given side with
 * a chance of at most 1 in 4. If all the pairs that count do, they show a change with no spread.
 * The trimmed ones can be any, which the last factor allows for. */
static double chance_of_agreeing(size_t count)
{
    const size_t trim = count / PROCESSES_A_TRIM;
    return 2 * pow(0.25, (double)(count - trim)) * pow((double)count, (double)trim);
}

static struct paired_estimate estimate_by(const struct visit_pair *pairs, size_t count,
                                          const struct paired_rule *rule, enum statistic by)
{
    double refs[PAIRED_MOST_PROCESSES];
    double variances[PAIRED_MOST_PROCESSES];
    for (size_t i = 0; i < count; i++) {
        refs[i] = log((double)pairs[i].times[by][0]);
        variances[i] = pairs[i].variance[by];
    }
    const double within = centre_of(variances, count).value;
    const struct centre ratio = centre_of_ratios(pairs, count, by);
    const struct estimate unbounded = {expm1(ratio.value), -INFINITY, INFINITY};
    struct paired_estimate found = {unbounded, unbounded, exp(centre_of(refs, count).value), count,
                                    .by_means = by == BY_MEAN};
    const double weight = fmin((double)rule->prior.degrees, MOST_PRIOR_DEGREES);
    const size_t degrees = ratio.spread.degrees + (size_t)weight;
    if (degrees < LEAST_DEGREES)
        return found;

    const double prior = weight * rule->prior.squares / fmax((double)rule->prior.degrees, 1);
    const double variance = (ratio.spread.squares + prior) / (double)degrees;
    const double error = sqrt(fmax(variance / (double)ratio.kept, within / (double)count));
    const double margin = student_critical(2 * rule->alpha * LOOK_SHARE, degrees) * error;
    found.alone.low = expm1(ratio.value - margin);
    found.alone.high = expm1(ratio.value + margin);
    found.estimate = found.alone;

    /* Any row can raise a false alarm, so the rows share alpha for leaving zero behind. */
    const double shared = rule->alpha / rule->table_rows;
    if (fabs(ratio.value) > margin &&
        (chance_of_agreeing(count) > shared ||
         fabs(ratio.value) <= student_critical(shared * LOOK_SHARE, degrees) * error)) {
        found.estimate.low = fmin(found.alone.low, 0);
        found.estimate.high = fmax(found.alone.high, 0);
    }
    return found;
}

static struct estimate widened(struct estimate one, struct estimate other)
{
    return (struct estimate){one.change, fmin(one.low, other.low), fmax(one.high, other.high)};
}

/* Outliers lift a visit's mean above its typical time. Stalls do so on either side, and a slow path
 * on the same side in process after process. */
struct paired_estimate paired_estimate(const struct visit_pair *pairs, size_t count,
                                       const struct paired_rule *rule)
{
    const double least = fmin(rule->resolution, fmax(USUAL_OUTLIERS, rule->resolution / 3));
    double lifted[2] = {0, 0};
    for (const struct visit_pair *pair = pairs; pair < pairs + count; pair++) {
        const double excess = log_ratio(pair, BY_MEAN) - log_ratio(pair, BY_TYPICAL);
        lifted[excess > 0] += fabs(excess) > least;
    }
    const double hits = fmax(lifted[0], lifted[1]);
    const double misses = fmin(lifted[0], lifted[1]);
    const double third = (double)count / 3;
    struct paired_estimate found = estimate_by(pairs, count, rule, BY_TYPICAL);
    if (hits - misses < third)
        return found;

    const struct paired_estimate means = estimate_by(pairs, count, rule, BY_MEAN);
    /* What may be a stall widens the interval, but does not move the estimate. */
    found.estimate = widened(found.estimate, means.estimate);
    found.alone = widened(found.alone, means.alone);
    if (hits - 2 * misses >= fmax(3, third))
        found = means;
    found.has_outliers = true;
    return found;
}

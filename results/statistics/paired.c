#include "results/statistics/paired.h"

#include "results/statistics/student.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

enum { PROCESSES_A_TRIM = 8, FIRST_PROOF = 3, LEAST_DEGREES = 2, MOST_POOLED_DEGREES = 60 };

/* A call that does no work still needs a logarithm. */
#define LEAST_SECONDS 1e-9

struct visit_pair pair_visits(struct reduction ref, struct reduction cmp)
{
    struct visit_pair pair = {0};
    const struct reduction sides[] = {ref, cmp};
    for (int side = 0; side < 2; side++) {
        pair.typical[side] = (float)fmax(sides[side].typical, LEAST_SECONDS);
        pair.mean[side] = (float)fmax(sides[side].mean, LEAST_SECONDS);
        pair.variance += (float)pow(sides[side].error / pair.typical[side], 2);
    }
    return pair;
}

/* ---- Centres and intervals ---- */

struct centre {
    double value;
    double variance; /* of the value */
    size_t degrees;
};

/* Yuen's: the mean without `trim` values at each end, and its variance from the winsorised ones. */
static struct centre trimmed_centre(double *values, size_t count, size_t trim)
{
    qsort(values, count, sizeof *values, order_doubles);
    size_t kept = count - 2 * trim;
    double sum = 0;
    for (size_t i = trim; i < trim + kept; i++)
        sum += values[i];
    double least = values[trim];
    double most = values[trim + kept - 1];
    double middle = (sum + (double)trim * (least + most)) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(values[i], least), most) - middle, 2);
    return (struct centre){sum / (double)kept, kept > 1 ? squares / (double)(kept * (kept - 1)) : 0,
                           kept - 1};
}

/* An estimate with no interval yet, and the centre of the log ratios that it comes from. */
static struct paired_estimate locate(const struct visit_pair *pairs, size_t count, size_t trim,
                                     bool by_means, struct centre *ratio)
{
    double refs[PAIRED_MOST_PROCESSES];
    double ratios[PAIRED_MOST_PROCESSES];
    for (size_t i = 0; i < count; i++) {
        const float *values = by_means ? pairs[i].mean : pairs[i].typical;
        refs[i] = log((double)values[0]);
        ratios[i] = log((double)values[1] / values[0]);
    }
    *ratio = trimmed_centre(ratios, count, trim);
    double ref = exp(trimmed_centre(refs, count, trim).value);
    return (struct paired_estimate){.ref = ref,
                                    .cmp = ref * exp(ratio->value),
                                    .low = -INFINITY,
                                    .high = INFINITY,
                                    .processes = count,
                                    .by_means = by_means};
}

static void set_interval(struct paired_estimate *estimate, struct centre ratio, double error)
{
    double margin = student_critical(error, ratio.degrees) * sqrt(ratio.variance);
    estimate->low = expm1(ratio.value - margin);
    estimate->high = expm1(ratio.value + margin);
}

/* ---- Slow paths ---- */

enum slow_path { PATH_NONE, PATH_SUSPECTED, PATH_FOUND };

/* Outliers lift a visit's mean above its typical value. Stalls do so on either side, and a slow
 * path on the same side in process after process. */
static enum slow_path find_slow_path(const struct visit_pair *pairs, size_t count,
                                     double resolution)
{
    double lifted[2] = {0, 0};
    for (const struct visit_pair *pair = pairs; pair < pairs + count; pair++) {
        double excess = log((double)pair->mean[1] / pair->typical[1]) -
                        log((double)pair->mean[0] / pair->typical[0]);
        lifted[excess > 0] += fabs(excess) > resolution;
    }
    double hits = fmax(lifted[0], lifted[1]);
    double misses = fmin(lifted[0], lifted[1]);
    double third = (double)count / 3;
    if (hits - 2 * misses >= fmax(3, third))
        return PATH_FOUND;
    return hits - misses >= third ? PATH_SUSPECTED : PATH_NONE;
}

/* ---- Looks that hold for a whole table ---- */

/* Looks from the `count`th on have (first / count)^2 of the error left. */
static double look_error(double error, double first, size_t count, bool last)
{
    return error *
           (pow(first / (double)count, 2) - (last ? 0 : pow(first / (double)(count + 1), 2)));
}

/* Where each process lands in one of two speed modes, a pair has the slow one on a given side with
 * a chance of at most 1 in 4. If all pairs but `trim` do, the interval has no width at all. */
static double chance_of_agreeing(size_t count, size_t trim)
{
    double chance = 2 * pow(0.25, (double)(count - trim));
    for (size_t i = 0; i < trim; i++)
        chance *= (double)(count - i) / (double)(i + 1);
    return chance;
}

size_t paired_least_processes(double error)
{
    size_t count = PAIRED_FIRST_INTERVAL;
    while (count < PAIRED_MOST_PROCESSES &&
           chance_of_agreeing(count, 0) > look_error(error, PAIRED_FIRST_INTERVAL, count, false))
        count++;
    return count;
}

static struct paired_estimate look_at(const struct visit_pair *pairs, size_t count,
                                      const struct paired_rule *rule, bool last, bool by_means)
{
    double error = look_error(rule->error, PAIRED_FIRST_INTERVAL, count, last);
    size_t trim = count / PROCESSES_A_TRIM;
    while (trim && chance_of_agreeing(count, trim) > error)
        trim--;
    struct centre ratio;
    struct paired_estimate estimate = locate(pairs, count, trim, by_means, &ratio);
    if (count < PAIRED_FIRST_INTERVAL)
        return estimate;
    set_interval(&estimate, ratio, error);
    double change = paired_change(estimate);
    if ((estimate.low > 0 || estimate.high < 0) && fabs(change) >= rule->min_effect) {
        if (chance_of_agreeing(count, trim) <= error)
            estimate.trend = change > 0 ? TREND_SLOW : TREND_FAST;
    } else if (estimate.low > -rule->resolution && estimate.high < rule->resolution) {
        estimate.trend = TREND_SAME;
    }
    return estimate;
}

struct paired_estimate paired_look(const struct visit_pair *pairs, size_t count,
                                   const struct paired_rule *rule, bool last)
{
    struct paired_estimate typical = look_at(pairs, count, rule, last, false);
    enum slow_path path = find_slow_path(pairs, count, rule->resolution);
    if (path == PATH_SUSPECTED && !last)
        typical.trend = TREND_UNDECIDED;
    if (path != PATH_FOUND)
        return typical;
    struct paired_estimate means = look_at(pairs, count, rule, last, true);
    /* Outliers of the reference that prove nothing must not hide a slowdown that is proven. */
    bool hidden = last && means.trend == TREND_UNDECIDED && typical.trend == TREND_SLOW &&
                  paired_change(means) < paired_change(typical);
    return hidden ? typical : means;
}

bool paired_looks_over(const struct visit_pair *pairs, size_t count, const struct paired_rule *rule,
                       double budget)
{
    return paired_change(look_at(pairs, count, rule, true, false)) > budget ||
           (find_slow_path(pairs, count, rule->resolution) != PATH_NONE &&
            paired_change(look_at(pairs, count, rule, true, true)) > budget);
}

/* ---- Looks that may end a row early ---- */

bool paired_prove_over(const struct visit_pair *pairs, size_t count, const struct paired_rule *rule,
                       double budget, struct paired_estimate *estimate)
{
    double error = look_error(rule->error, FIRST_PROOF, count, false);
    if (count < FIRST_PROOF || chance_of_agreeing(count, 0) > error)
        return false;
    bool by_means = find_slow_path(pairs, count, rule->resolution) == PATH_FOUND;
    struct centre ratio;
    struct paired_estimate proof = locate(pairs, count, 0, by_means, &ratio);
    if (paired_change(proof) <= fmax(budget, rule->min_effect))
        return false;
    set_interval(&proof, ratio, error);
    if (proof.low <= fmax(budget, 0))
        return false;
    *estimate = proof;
    estimate->trend = TREND_SLOW;
    return true;
}

/* The narrower of two intervals: by the row's own spread, and by that of its program's rows. */
static struct paired_estimate early_look(const struct visit_pair *pairs, size_t count, double error,
                                         struct spread pooled, bool by_means)
{
    /* Look n spends 1 / (n (n + 1)) of the error, which adds up to 1. */
    error /= (double)(count * (count + 1));
    struct centre ratio;
    struct paired_estimate own = locate(pairs, count, 0, by_means, &ratio);
    struct paired_estimate shared = own;
    if (ratio.degrees >= LEAST_DEGREES)
        set_interval(&own, ratio, error);
    if (pooled.count <= LEAST_DEGREES + 1)
        return own;

    double within = 0;
    for (size_t i = 0; i < count; i++)
        within += pairs[i].variance / (double)count;
    double variance = fmax(pooled.squares / (double)pooled.count, within) / (double)count;
    ratio.variance = fmax(ratio.variance, variance);
    ratio.degrees = pooled.count < MOST_POOLED_DEGREES ? pooled.count : MOST_POOLED_DEGREES;
    set_interval(&shared, ratio, error);
    return shared.high < own.high ? shared : own;
}

struct paired_estimate paired_early_look(const struct visit_pair *pairs, size_t count,
                                         const struct paired_rule *rule, struct spread pooled)
{
    struct paired_estimate typical = early_look(pairs, count, rule->error, pooled, false);
    enum slow_path path = find_slow_path(pairs, count, rule->resolution);
    if (path == PATH_NONE)
        return typical;
    struct paired_estimate means = early_look(pairs, count, rule->error, pooled, true);
    if (path == PATH_FOUND && means.high > typical.high)
        return means;
    /* What may be a stall widens the interval, but does not move the estimate. */
    typical.low = fmin(typical.low, means.low);
    typical.high = fmax(typical.high, means.high);
    return typical;
}

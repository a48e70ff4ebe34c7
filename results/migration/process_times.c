#include "results/migration/process_times.h"

#include <math.h>
#include <stdlib.h>

/* The chance that |T| exceeds t. For even degrees the distribution is a finite series. */
static double student_t_tail(double t, size_t degrees)
{
    double cosine_squared = (double)degrees / ((double)degrees + t * t);
    double term = 1;
    double sum = 1;
    for (size_t k = 2; k < degrees; k += 2) {
        term *= cosine_squared * (double)(k - 1) / (double)k;
        sum += term;
    }
    return 1 - sum * t / sqrt((double)degrees + t * t);
}

static double student_t_critical(double tail_probability, size_t degrees)
{
    double low = 0;
    double high = 1e6;
    for (int step = 0; step < 60; step++) {
        double middle = (low + high) / 2;
        *(student_t_tail(middle, degrees) > tail_probability ? &low : &high) = middle;
    }
    return high;
}

/* The error that one row may spend at this look. The shares of all looks add up to 1, and the
 * last takes those of the looks that will not happen. */
static double error_share(size_t count, bool last, const struct result_pairing *rule)
{
    size_t look = (count - PAIRED_FIRST_LOOK) / 2;
    double unspent = 4 / (double)(look + 4);
    double share = last ? unspent : unspent / (double)(look + 5);
    return (1 - rule->confidence) * share / (double)rule->table_rows;
}

/* Processes differ by a few tenths of a microsecond whatever they run, so short rows cannot be
 * resolved as finely as long ones. */
static double resolution(double ref_time, const struct result_pairing *rule)
{
    if (rule->resolution > 0)
        return rule->resolution;
    return fmax(fmin(fmax(0.5e-6 / ref_time, 0.01), 0.025), rule->min_effect);
}

/* Each load order has its own mean, so that an effect of the order is not taken for scatter. */
static double standard_error(const double *ref_times, const double *cmp_times, size_t count)
{
    double means[2] = {0, 0};
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        means[i % 2] += log(cmp_times[i] / ref_times[i]) * 2 / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += pow(log(cmp_times[i] / ref_times[i]) - means[i % 2], 2);
    return sqrt(squares / (double)(count - 2) / (double)count);
}

static double geometric_mean(const double *times, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += log(times[i]);
    return count ? exp(sum / (double)count) : NAN;
}

static struct paired_verdict look_at(const double *ref_times, const double *cmp_times, size_t count,
                                     bool last, const struct result_pairing *rule)
{
    if (count > 1)
        count -= count % 2;
    struct paired_verdict verdict = {.ref_time = geometric_mean(ref_times, count),
                                     .cmp_time = geometric_mean(cmp_times, count),
                                     .low = -INFINITY,
                                     .high = INFINITY};
    verdict.diff = verdict.cmp_time / verdict.ref_time - 1;
    if (count < PAIRED_FIRST_LOOK || !isfinite(verdict.diff))
        return verdict;

    double margin = student_t_critical(error_share(count, last, rule), count - 2) *
                    standard_error(ref_times, cmp_times, count);
    verdict.low = (1 + verdict.diff) * exp(-margin) - 1;
    verdict.high = (1 + verdict.diff) * exp(margin) - 1;
    double limit = resolution(verdict.ref_time, rule);
    if (verdict.low > 0 && verdict.diff >= rule->min_effect)
        verdict.status = TREND_SLOW;
    else if (verdict.high < 0 && verdict.diff <= -rule->min_effect)
        verdict.status = TREND_FAST;
    else if (verdict.low > -limit && verdict.high < limit)
        verdict.status = TREND_SAME;
    return verdict;
}

struct paired_verdict process_times_judge(const double *ref_times, const double *cmp_times,
                                          size_t count, const struct result_pairing *rule)
{
    return look_at(ref_times, cmp_times, count, false, rule);
}

/* A decided row stopped because of its times, so its look was no last one. */
struct paired_verdict process_times_conclude(const double *ref_times, const double *cmp_times,
                                             size_t count, const struct result_pairing *rule)
{
    struct paired_verdict verdict = process_times_judge(ref_times, cmp_times, count, rule);
    return verdict.status == TREND_UNDECIDED ? look_at(ref_times, cmp_times, count, true, rule)
                                             : verdict;
}

struct planned_times {
    size_t plan_index;
    struct measurement *time;
};

static int order_by_plan(const void *one, const void *other)
{
    size_t first = ((const struct planned_times *)one)->plan_index;
    size_t second = ((const struct planned_times *)other)->plan_index;
    return (first > second) - (first < second);
}

static struct planned_times *list_times(struct arena *arena, const struct result *side,
                                        size_t *count)
{
    struct planned_times *list = NULL;
    for (size_t i = 0; i < side->benchmark_count; i++) {
        for (size_t k = 0; k < side->benchmarks[i].row_count; k++) {
            const struct result_row *row = &side->benchmarks[i].rows[k];
            struct measurement *time = row_find(row, row_time_metric(row));
            if (time && time->processes && time->processes->typical)
                *ARENA_APPEND(arena, list, *count) = (struct planned_times){row->plan_index, time};
        }
    }
    if (list)
        qsort(list, *count, sizeof *list, order_by_plan);
    return list;
}

static void conclude(struct arena *arena, const struct process_values *ref,
                     struct measurement *time, const struct result_pairing *rule)
{
    struct process_values cmp = *time->processes;
    size_t count = ref->count < cmp.count ? ref->count : cmp.count;
    struct paired_verdict verdict = process_times_conclude(ref->typical, cmp.typical, count, rule);
    const struct paired_outcome outcome = {verdict.ref_time, verdict.cmp_time, verdict.low,
                                           verdict.high,     verdict.status,   .processes = count};
    cmp.outcome = arena_copy(arena, &outcome, 1, sizeof outcome);
    time->processes = arena_copy(arena, &cmp, 1, sizeof cmp);
}

void migrate_process_times(struct arena *arena, struct result *result)
{
    if (!result->reference || !result->pairing.table_rows)
        return;
    struct arena scratch = {0};
    size_t ref_count = 0;
    size_t cmp_count = 0;
    const struct planned_times *refs = list_times(&scratch, result->reference, &ref_count);
    const struct planned_times *cmps = list_times(&scratch, result, &cmp_count);
    for (size_t i = 0; refs && i < cmp_count; i++) {
        const struct planned_times *ref =
            bsearch(&cmps[i], refs, ref_count, sizeof *refs, order_by_plan);
        if (ref)
            conclude(arena, ref->time->processes, cmps[i].time, &result->pairing);
    }
    arena_free(&scratch);
}

#include "compare/gate.h"

#include "compare/budget.h"
#include "results/statistics/apart.h"
#include "results/statistics/paired.h"
#include "results/text/units.h"

#include <math.h>

/* Processes on a GPU differ by up to half the timer's floor. Other tools' files do not record it.
 */
#define USUAL_GPU_FLOOR_SECONDS 4e-6

static struct timing statistics_of(const struct compared_side *side, const struct metric *metric)
{
    const struct measurement *measured = row_judged(side->row, metric);
    struct timing timing = measured->timing ? *measured->timing : unknown_timing;
    /* Then they are not of the same samples, as in a file whose means were edited. */
    if (side->value < 0.99 * timing.min || side->value > 1.01 * timing.max)
        timing.min = timing.q1 = timing.median = timing.q3 = timing.max = NAN;
    timing.mean = side->value;
    timing.noise = side->noise;
    if (!timing.count && !metric->exact)
        timing.count = row_timing(side->row)->count;
    return timing;
}

static double process_offset(const struct compared_row *row)
{
    const struct result_row *ref = row->ref.row;
    if (ref->device == NO_DEVICE || row->table->metric == METRIC(DEVICE_TIME))
        return 0;
    double floor = ref->method.timer_floor > 0 ? ref->method.timer_floor : USUAL_GPU_FLOOR_SECONDS;
    return floor / 2 *
           (metric_is_time(row->table->metric) ? 1 : row->ref.value / row_timing(ref)->mean);
}

static void fail(struct arena *arena, struct compared_row *row, double loss, const char *how)
{
    const struct metric *metric = row->table->metric;
    row->verdict = VERDICT_FAIL;
    row->reason = arena_format(arena, "%s %s%s, over %s%s%s", format_percent(arena, loss),
                               change_word(metric, !metric->higher_is_better), how,
                               budget_label(arena, row->budget), row->reason ? "; " : "",
                               row->reason ? row->reason : "");
}

static void excuse(struct arena *arena, struct compared_row *row, const char *excuse)
{
    row->excused = true;
    row->reason = arena_format(arena, "%s is over %s, but %s", format_percent(arena, row->loss),
                               budget_label(arena, row->budget), excuse);
}

static void gate_runs_made_apart(struct arena *arena, struct compared_row *row)
{
    const struct metric *metric = row->table->metric;
    const struct timing stored[] = {statistics_of(&row->ref, metric),
                                    statistics_of(&row->cmp, metric)};
    const struct timing ref = without_lone_stall(stored[0]);
    const struct timing cmp = without_lone_stall(stored[1]);
    const bool stalled = ref.count != stored[0].count || cmp.count != stored[1].count;
    const double loss = stalled ? cmp.mean / ref.mean - 1 : row->loss;
    const double median_loss = cmp.median / ref.median - 1;
    const double offset = process_offset(row);
    const bool outside_noise =
        stalled ? loss > fmin(ref.noise, cmp.noise) : row->trend != VERDICT_SAME;

    if (is_over_budget(row->budget, loss) &&
        (outside_noise || is_over_budget(row->budget, loss - doubt_of_means(&ref, &cmp, offset))))
        fail(arena, row, loss,
             stalled         ? " without a lone stall"
             : outside_noise ? ""
                             : " beyond doubt");
    else if (is_over_budget(row->budget, median_loss - doubt_of_medians(&ref, &cmp, offset)))
        fail(arena, row, median_loss, " at the median");
    else if (is_over_budget(row->budget, row->loss))
        excuse(arena, row,
               is_over_budget(row->budget, loss) ? "within the noise"
                                                 : "only by one stalled sample");
}

/* A row that stopped at a wider budget is SAME without being resolved. A table has lost its rule.
 */
static bool is_resolved(const struct compared_row *row)
{
    const struct result_pairing *rule = &row->table->files->cmp->pairing;
    const double resolution =
        rule->resolution > 0 ? rule->resolution : fmax(PAIRED_WIDEST_RESOLUTION, rule->min_effect);
    return !rule->table_rows || row->loss < resolution;
}

static void gate_paired_row(struct arena *arena, struct compared_row *row)
{
    if (!is_over_budget(row->budget, row->loss))
        return;
    if (row->trend != VERDICT_SAME || !is_resolved(row))
        fail(arena, row, row->loss, "");
    else if (is_over_budget(row->budget, row->low - PROCESS_SHARE))
        fail(arena, row, row->loss, " beyond doubt");
    else
        excuse(arena, row, "within the resolution");
}

static const char *shortcoming(const struct compared_row *row)
{
    if (row->verdict == VERDICT_UNKNOWN || row->excused)
        return row->reason;
    if (row->cmp.row->check != CHECK_PASSED)
        return "the output is unchecked";
    if (row->cmp.row->warning_count)
        return row->cmp.row->warnings[0];
    return row->ref.row->warning_count ? row->ref.row->warnings[0] : NULL;
}

void gate_row(struct arena *arena, const struct compare_options *options, struct compared_row *row)
{
    if (row->table->paired)
        gate_paired_row(arena, row);
    else if (row->budget)
        gate_runs_made_apart(arena, row);
    if (row->verdict == VERDICT_FAIL)
        return;

    if (options->pass_fail && (row->trend == VERDICT_SLOW || row->trend == VERDICT_FAST)) {
        row->verdict = VERDICT_FAIL;
        row->reason = "the difference is outside the noise";
    } else if (options->strict && shortcoming(row)) {
        row->reason = arena_format(arena, "--strict: %s", shortcoming(row));
        row->verdict = VERDICT_FAIL;
    } else if (row->verdict == VERDICT_SLOW && !row->reason && row->budget &&
               (row->budget->origin || row->budget->reason)) {
        row->reason = arena_format(arena, "within %s", budget_label(arena, row->budget));
    }
    row->excused &= row->verdict != VERDICT_FAIL;
}

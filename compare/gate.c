#include "compare/gate.h"

#include "compare/budget.h"
#include "results/statistics/apart.h"
#include "results/text/units.h"

#include <math.h>

/* Processes on a GPU differ by up to half the timer's floor, which other tools do not record. */
#define USUAL_GPU_FLOOR_SECONDS 4e-6

static struct timing statistics_of(const struct compared_side *side, const struct metric *metric)
{
    const struct measurement *measured = row_judged(side->row, metric);
    struct timing timing = measured->timing ? *measured->timing : unknown_timing;
    /* A mean outside the extremes is not from the same samples, as in an edited file. */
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

/* Sets the row's verdict and reason from the decision, and returns the decision. */
static enum decision hold_to_budget(struct arena *arena, struct compared_row *row,
                                    struct estimate estimate, const char *how)
{
    const double stored = row->table->files->cmp->pairing.tolerance;
    const double tolerance = stored > 0 ? stored : DEFAULT_TOLERANCE;
    const enum decision decision = decide(estimate, row->budget->limit, tolerance);
    if (decision == DECISION_OVER)
        fail(arena, row, estimate.change, how);
    if (decision == DECISION_OPEN) {
        row->open = true;
        row->verdict = VERDICT_UNKNOWN;
        row->reason = arena_format(arena, "undecided: it is shown neither under nor over %s",
                                   budget_label(arena, row->budget));
    }
    if (decision == DECISION_UNDER && is_over_budget(row->budget, estimate.change))
        excuse(arena, row,
               arena_format(arena, "within the tolerance of %s", format_percent(arena, tolerance)));
    return decision;
}

static struct separate_runs runs_of(const struct compared_row *row)
{
    const struct metric *metric = row->table->metric;
    return (struct separate_runs){statistics_of(&row->ref, metric),
                                  statistics_of(&row->cmp, metric), row->loss,
                                  row->trend != VERDICT_SAME, process_offset(row)};
}

/* The published noise rule is what judges two separate runs, so a row that is not shown to be over
 * its budget passes. */
static void gate_separate_runs(struct arena *arena, struct compared_row *row)
{
    const struct separate_runs runs = runs_of(row);
    const struct apart_estimate found[] = {apart_by_means(runs), apart_by_medians(runs)};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        if (decide(found[i].estimate, row->budget->limit, 0) == DECISION_OVER) {
            fail(arena, row, found[i].estimate.change, found[i].how);
            return;
        }
    }
    if (is_over_budget(row->budget, row->loss))
        excuse(arena, row,
               is_over_budget(row->budget, found[0].estimate.change)
                   ? "within the noise"
                   : "only by one stalled sample");
}

static void gate_against_level(struct arena *arena, struct compared_row *row, double run_margin)
{
    const double loss = apart_by_means(runs_of(row)).estimate.change;
    const struct estimate estimate = {loss, loss - run_margin, loss};
    if (fabs(loss) <= run_margin && row->trend != VERDICT_UNKNOWN)
        row->verdict = row->trend = VERDICT_SAME;
    if (row->budget && hold_to_budget(arena, row, estimate, "") == DECISION_OPEN)
        row->reason = arena_format(arena, "%s, since this row's runs vary by %s", row->reason,
                                   format_percent(arena, run_margin));
}

/* What --strict fails a row for, or NULL. */
static const char *strict_fault(const struct compared_row *row)
{
    const bool is_under_budget = row->table->paired && row->budget && !row->open;
    if ((row->verdict == VERDICT_UNKNOWN && !is_under_budget) || row->excused)
        return row->reason;
    if (row->cmp.row->warning_count)
        return row->cmp.row->warnings[0];
    return row->ref.row->warning_count ? row->ref.row->warnings[0] : NULL;
}

void gate_row(struct arena *arena, const struct compare_options *options, struct compared_row *row)
{
    const double run_margin = row_judged(row->ref.row, row->table->metric)->run_margin;
    if (run_margin > 0)
        gate_against_level(arena, row, run_margin);
    else if (row->budget && row->table->paired)
        hold_to_budget(arena, row, (struct estimate){row->loss, row->low, row->high}, "");
    else if (row->budget)
        gate_separate_runs(arena, row);
    if (row->verdict == VERDICT_FAIL)
        return;

    if (options->pass_fail && (row->trend == VERDICT_SLOW || row->trend == VERDICT_FAST)) {
        row->verdict = VERDICT_FAIL;
        row->reason = "the difference is outside the noise";
    } else if (options->strict && strict_fault(row)) {
        row->reason = arena_format(arena, "--strict: %s", strict_fault(row));
        row->verdict = VERDICT_FAIL;
    } else if (row->verdict == VERDICT_SLOW && !row->reason && row->budget &&
               (row->budget->origin || row->budget->reason)) {
        row->reason = arena_format(arena, "within %s", budget_label(arena, row->budget));
    }
    row->excused &= row->verdict != VERDICT_FAIL;
    row->open &= row->verdict != VERDICT_FAIL;
}

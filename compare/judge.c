/* The verdict on one matched row. */
#include "compare/judge.h"

#include "compare/budget.h"
#include "compare/gate.h"

#include <math.h>
#include <string.h>

static bool has_failed(const struct result_row *row)
{
    return row && (row->state == ROW_ERROR || row->check == CHECK_FAILED);
}

static bool is_measured(const struct result_row *row)
{
    return row && row->state == ROW_MEASURED && !has_failed(row);
}

static bool is_usable(const struct metric *metric, double value)
{
    return isfinite(value) && (metric_is_time(metric) ? value > 0 : value >= 0);
}

static void read_metric(const struct metric *metric, struct compared_side *side)
{
    const struct result_row *row = side->row;
    side->value = side->noise = NAN;
    const struct measurement *measured = is_measured(row) ? row_judged(row, metric) : NULL;
    if (!measured)
        return;
    side->value = measured->value;
    side->noise = measured->timing ? measured->timing->noise : NAN;
    if (isnan(side->noise) && !isnan(side->value) && !metric->sampled)
        side->noise = metric->exact ? 0 : row_timing(row)->noise;
}

/* A batch time stands in for the time only where both sides have no other. */
static void drop_unlike_time(struct compared_row *row)
{
    if (row->table->metric != METRIC(GPU_TIME) || isnan(row->ref.value) || isnan(row->cmp.value))
        return;
    const bool ref_is_batch = !row_find(row->ref.row, row_time_metric(row->ref.row));
    const bool cmp_is_batch = !row_find(row->cmp.row, row_time_metric(row->cmp.row));
    if (ref_is_batch != cmp_is_batch)
        (ref_is_batch ? &row->ref : &row->cmp)->value = NAN;
}

static void set_verdict(struct compared_row *row, enum verdict verdict, const char *reason)
{
    row->verdict = verdict;
    row->reason = reason;
}

static const char *because(struct arena *arena, const char *what, const struct result_row *row)
{
    return row->reason && *row->reason ? arena_format(arena, "%s: %s", what, row->reason) : what;
}

static const char *describe_failure(struct arena *arena, const char *side,
                                    const struct result_row *row)
{
    const char *what = row->check == CHECK_FAILED ? "gave a wrong result" : "failed";
    return because(arena, arena_format(arena, "the %s %s", side, what), row);
}

/* `ab` times neither side of a row that one side lacks or skips. */
static bool reference_could_run(const struct compared_row *row)
{
    const struct result_row *ref = row->ref.row;
    const struct result_row *cmp = row->cmp.row;
    if (is_measured(ref) || (ref && ref->skipped_with_other_side))
        return true;
    return ref && !cmp && files_are_paired(row->table->files);
}

static void judge_without_candidate(struct arena *arena, const struct compare_options *options,
                                    struct compared_row *row)
{
    const struct result_row *cmp = row->cmp.row;
    if (cmp && (!row->ref.row || cmp->skipped_with_other_side))
        set_verdict(row, VERDICT_NEW, because(arena, "not timed", cmp));
    else if (!reference_could_run(row))
        set_verdict(row, VERDICT_SKIPPED, cmp && cmp->reason ? cmp->reason : row->ref.row->reason);
    else
        set_verdict(row, options->allow_missing ? VERDICT_MISSING : VERDICT_FAIL,
                    cmp ? because(arena, "the candidate skipped this row", cmp)
                        : "the candidate lacks this row");
}

static const char *lack_of(struct arena *arena, const char *side, const struct result_row *row,
                           const struct metric *metric)
{
    const char *cause = metric == METRIC(DEVICE_TIME) ? row->no_device_time : NULL;
    return arena_format(arena, "the %s has no valid %s%s%s", side,
                        metric == METRIC(GPU_TIME) || metric == METRIC(CPU_TIME) ? "time"
                                                                                 : metric->name,
                        cause ? ": " : "", cause ? cause : "");
}

/* Gives the verdict, and true, where there are not two values to compare. */
static bool judge_faults(struct arena *arena, const struct compare_options *options,
                         struct compared_row *row)
{
    const struct metric *metric = row->table->metric;
    const struct result_row *ref = row->ref.row;

    if (row->table->files->cmp_fault)
        set_verdict(row, VERDICT_FAIL, row->table->files->cmp_fault);
    else if (has_failed(row->cmp.row))
        set_verdict(row, VERDICT_FAIL, describe_failure(arena, "candidate", row->cmp.row));
    else if (has_failed(ref) && files_are_paired(row->table->files))
        set_verdict(row, VERDICT_FAIL, describe_failure(arena, "reference", ref));
    else if (row->cmp.row && row->cmp.row->unchanged_code)
        set_verdict(row, VERDICT_UNCHANGED, row->cmp.row->reason);
    else if (!is_measured(row->cmp.row))
        judge_without_candidate(arena, options, row);
    else if ((!metric->sampled ||
              (metric == METRIC(DEVICE_TIME) && row->cmp.row->device == NO_DEVICE)) &&
             isnan(row->ref.value) && isnan(row->cmp.value))
        set_verdict(row, VERDICT_SKIPPED, arena_format(arena, "no %s is recorded", metric->name));
    else if (!is_usable(metric, row->cmp.value))
        set_verdict(row, VERDICT_FAIL, lack_of(arena, "candidate", row->cmp.row, metric));
    else if (has_failed(ref))
        set_verdict(row, VERDICT_UNKNOWN, describe_failure(arena, "reference", ref));
    else if (!is_measured(ref))
        set_verdict(row, VERDICT_NEW,
                    ref ? because(arena, "the reference skipped this row", ref) : NULL);
    else if (!is_usable(metric, row->ref.value))
        set_verdict(row, metric == METRIC(DEVICE_TIME) ? VERDICT_FAIL : VERDICT_UNKNOWN,
                    lack_of(arena, "reference", ref, metric));
    else
        return false;
    return true;
}

static double usable_noise(double noise)
{
    return noise >= 0 ? noise : INFINITY;
}

static void judge_by_noise(struct compared_row *row)
{
    double noise = fmin(usable_noise(row->ref.noise), usable_noise(row->cmp.noise));
    if (isinf(noise))
        set_verdict(row, VERDICT_UNKNOWN, "the noise is unknown, as with too few samples");
    else if (fabs(row->diff) <= noise + ROUNDING_SLACK)
        set_verdict(row, VERDICT_SAME, NULL);
    else
        set_verdict(row, row->loss < 0 ? VERDICT_FAST : VERDICT_SLOW, NULL);
}

/* A stored outcome is valid only for the two rows that `ab` timed together. */
static const struct paired_outcome *stored_outcome(const struct compared_row *row,
                                                   const struct metric *metric)
{
    const struct result_row *ref = row->ref.row;
    const struct result_row *cmp = row->cmp.row;
    if (!is_measured(ref) || !is_measured(cmp) || ref->plan_index != cmp->plan_index ||
        !row_judged(ref, metric))
        return NULL;
    const struct measurement *measured = row_judged(cmp, metric);
    return measured && measured->processes ? measured->processes->outcome : NULL;
}

bool table_is_paired(const struct compared_table *table)
{
    const struct metric *metric = table->metric;
    if (table->files->ref != table->files->cmp->reference)
        return false;
    for (size_t i = 0; i < table->row_count; i++)
        if (stored_outcome(&table->rows[i], metric))
            return true;
    return files_are_paired(table->files) && metric == METRIC(GPU_TIME);
}

static void judge_by_interval(struct compared_row *row, enum trend trend)
{
    static const enum verdict verdicts[] = {[TREND_UNDECIDED] = VERDICT_UNKNOWN,
                                            [TREND_SAME] = VERDICT_SAME,
                                            [TREND_FAST] = VERDICT_FAST,
                                            [TREND_SLOW] = VERDICT_SLOW};
    set_verdict(row, verdicts[trend],
                trend == TREND_UNDECIDED ? "undecided when the run ended" : NULL);
}

static enum kernels compare_kernels(const struct result_row *ref, const struct result_row *cmp)
{
    if (!ref || !cmp || !ref->work_hash || !cmp->work_hash)
        return KERNELS_UNKNOWN;
    return strcmp(ref->work_hash, cmp->work_hash) == 0 ? KERNELS_SAME : KERNELS_DIFFER;
}

void judge_row(struct arena *arena, const struct compare_options *options, struct compared_row *row)
{
    const struct paired_outcome *outcome = stored_outcome(row, row->table->metric);
    row->diff = row->loss = row->low = row->high = row->resolution = NAN;
    row->kernels = compare_kernels(row->ref.row, row->cmp.row);
    row->trend = VERDICT_UNKNOWN;
    read_metric(row->table->metric, &row->ref);
    read_metric(row->table->metric, &row->cmp);
    drop_unlike_time(row);
    if (row->table->paired && outcome) {
        row->ref.value = outcome->ref;
        row->cmp.value = outcome->cmp;
        row->low = outcome->low;
        row->high = outcome->high;
        row->resolution = outcome->resolution > 0 ? outcome->resolution : NAN;
    }
    row->budget = budget_for(options, row->table, row->named);
    if (judge_faults(arena, options, row)) {
        if (options->strict && row->verdict == VERDICT_UNKNOWN)
            set_verdict(row, VERDICT_FAIL, arena_format(arena, "--strict: %s", row->reason));
        return;
    }

    double change = row->cmp.value - row->ref.value;
    row->diff = change == 0 ? 0 : change / fabs(row->ref.value);
    row->loss = row->table->metric->higher_is_better ? -row->diff : row->diff;
    if (row->table->paired)
        judge_by_interval(row, outcome ? outcome->trend : TREND_UNDECIDED);
    else
        judge_by_noise(row);
    row->trend = row->verdict;
    gate_row(arena, options, row);
    /* A pasted table may have labels without intervals. */
    if (row->low == row->high && outcome && !outcome->processes)
        row->low = row->high = NAN;
    row->hidden = row->verdict != VERDICT_FAIL && !row->excused && !row->open &&
                  fabs(row->diff) < options->threshold;
}

/* What all formats say of a comparison's parts. */
#include "compare/comparison.h"

#include "results/text/units.h"

#include <math.h>

const char *metric_title(const struct metric *metric)
{
    return metric == METRIC(GPU_TIME) ? "Time" : metric->title;
}

const char *change_word(const struct metric *metric, bool increase)
{
    static const char *const words[2][2] = {{"smaller", "larger"}, {"faster", "slower"}};
    return words[metric_is_time(metric)][increase];
}

const char *verdict_label(const struct compare_options *options, enum verdict verdict)
{
    static const char *const labels[VERDICT_KINDS] = {
        "SAME", "FAST", "SLOW", "????", "FAIL", "New", "Missing", "Skipped", "Unchanged"};
    return verdict == VERDICT_SAME && options->pass_fail ? "PASS" : labels[verdict];
}

const char *verdict_word(const struct compare_options *options, enum verdict verdict)
{
    return verdict == VERDICT_UNKNOWN ? "undecided" : verdict_label(options, verdict);
}

const char *kernels_label(enum kernels kernels)
{
    static const char *const labels[KERNELS_KINDS] = {
        [KERNELS_SAME] = "same", [KERNELS_DIFFER] = "other"};
    return labels[kernels];
}

const char *compared_table_label(struct arena *arena, const struct compared_table *table)
{
    const char *file = table->files->file;
    const char *label = file ? arena_format(arena, "%s: %s", file, table->title) : table->title;
    return table->names_metric ? arena_format(arena, "%s (%s)", label, table->metric->name) : label;
}

const char *compared_row_label(struct arena *arena, const struct compared_row *row)
{
    const struct result_pair *files = row->table->files;
    const char *label = compared_table_label(arena, row->table);
    if (row->named->device != NO_DEVICE &&
        (files->ref->device_count > 1 || files->cmp->device_count > 1))
        label = arena_format(arena, "%s Device=%d", label, row->named->device);
    if (row->named->axis_count)
        label = arena_format(arena, "%s %s", label, row_label(arena, row->named));
    return label;
}

const char *interval_label(struct arena *arena, const struct compared_row *row)
{
    if (!isfinite(row->low) || !isfinite(row->high))
        return "";
    return arena_format(arena, "%s to %s", format_signed_percent(arena, row->low),
                        format_signed_percent(arena, row->high));
}

double tables_geomean_diff(const struct compared_table *tables, size_t table_count)
{
    double log_sum = 0;
    size_t log_count = 0;
    for (size_t i = 0; i < table_count; i++) {
        for (size_t k = 0; tables[i].metric == tables->metric && k < tables[i].row_count; k++) {
            double log_ratio = log1p(tables[i].rows[k].diff);
            if (isfinite(log_ratio)) {
                log_sum += log_ratio;
                log_count++;
            }
        }
    }
    return log_count ? expm1(log_sum / (double)log_count) : NAN;
}

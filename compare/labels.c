/* The words for a comparison's parts that all formats share. */
#include "compare/comparison.h"

#include "results/text/units.h"

#include <math.h>
#include <string.h>

const char *const metric_names[METRIC_FIGURE] = {"gpu-time", "cpu-time", "scratch"};

struct metric metric_from_name(const char *name)
{
    enum metric_kind kind = 0;
    while (kind < METRIC_FIGURE && strcmp(name, metric_names[kind]) != 0)
        kind++;
    return (struct metric){kind, name};
}

const char *metric_title(const struct metric *metric)
{
    static const char *const titles[METRIC_FIGURE] = {"Time", "CPU Time", "Scratch"};
    return metric->kind == METRIC_FIGURE ? metric->name : titles[metric->kind];
}

const char *metric_format(struct arena *arena, const struct metric *metric, double value)
{
    if (metric_is_time(metric))
        return format_duration(arena, value);
    return (metric->kind == METRIC_SCRATCH ? format_bytes : format_number)(arena, value);
}

const char *verdict_label(const struct compare_options *options, enum verdict verdict)
{
    static const char *const labels[VERDICT_KINDS] = {"SAME", "FAST", "SLOW",    "????",
                                                      "FAIL", "New",  "Missing", "Skipped"};
    return verdict == VERDICT_SAME && options->pass_fail ? "PASS" : labels[verdict];
}

const char *compared_table_label(struct arena *arena, const struct compared_table *table)
{
    const char *file = table->files->file;
    return file ? arena_format(arena, "%s: %s", file, table->title) : table->title;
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

/* One line for each row, with plain numbers: seconds, bytes and ratios. */
#include "compare/render/render.h"

#include "compare/explain.h"
#include "compare/facts.h"
#include "results/table.h"
#include "results/text/units.h"

#include <math.h>

static void put_side(struct table *table, const struct compare_options *options,
                     const struct metric *judged, const char *name,
                     const struct compared_side *side)
{
    struct arena *arena = table->arena;
    struct metric metric = *judged;
    metric.title = metric_title(judged);
    table_put(table, arena_format(arena, "%s %s", name, metric_column_title(arena, &metric)),
              format_exact(arena, side->value));
    table_put(table, arena_format(arena, "%s Noise", name), format_exact(arena, side->noise));
    if (!options->bandwidth_columns)
        return;
    bool measured = !isnan(side->value);
    table_put(table, arena_format(arena, "%s BW (bytes/sec)", name),
              measured ? format_exact(arena, row_value(side->row, METRIC(BYTE_RATE))) : "");
    table_put(table, arena_format(arena, "%s BWUtil", name),
              measured ? format_exact(arena, row_value(side->row, METRIC(UTILIZATION))) : "");
}

static void put_row(struct table *table, const struct compare_options *options,
                    const struct compared_row *row)
{
    struct arena *arena = table->arena;
    table_add_row(table);
    if (row->table->files->file)
        table_put(table, "File", row->table->files->file);
    table_put(table, "Benchmark", row->table->title);
    table_put(table, "Device", row->table->device_title);
    for (size_t i = 0; i < row->named->axis_count; i++)
        table_set(table, table_axis_column(table, row->named->axes[i].name),
                  row->named->axes[i].text);
    put_side(table, options, row->table->metric, "Ref", &row->ref);
    put_side(table, options, row->table->metric, "Cmp", &row->cmp);
    table_put(table, "Relative Diff", format_exact(arena, row->diff));
    if (row->table->paired) {
        table_put(table, "Interval Low", format_exact(arena, row->low));
        table_put(table, "Interval High", format_exact(arena, row->high));
    }
    bool has_status = verdict_has_status(row->verdict);
    table_put(table, "Status", has_status ? verdict_label(options, row->verdict) : "");
    table_put(table, "Listed As", has_status ? "" : verdict_label(options, row->verdict));
    table_put(table, "Reason", row->reason);
    if (row->table->names_metric)
        table_put(table, "Metric", row->table->metric->name);
    if (row->why)
        table_put(table, "Why", row->why->brief);
}

static void put_commit(struct table *table, const char *title, struct side_commit side)
{
    if (side.commit)
        table_put(
            table, title,
            arena_format(table->arena, "%s%s", side.commit, side.uncommitted ? "-dirty" : ""));
}

/* Each of these columns is there only if some row has a value for it. */
static void put_context(struct table *table, const struct side_commit sides[2],
                        const struct compared_row *row)
{
    const struct result_pairing *rule = &row->table->files->cmp->pairing;
    if (row->open)
        table_put(table, "Open", "Yes");
    if (kernels_label(row->kernels))
        table_put(table, "Kernels", kernels_label(row->kernels));
    if (!isnan(row->resolution))
        table_put(table, "Resolution", format_exact(table->arena, row->resolution));
    if (row->table->paired && rule->tolerance > 0)
        table_put(table, "Tolerance", format_exact(table->arena, rule->tolerance));
    if (row->table->paired && rule->floor > 0)
        table_put(table, "Floor (sec)", format_exact(table->arena, rule->floor));
    put_commit(table, "Ref Commit", sides[0]);
    put_commit(table, "Cmp Commit", sides[1]);
}

void comparison_write_csv(const struct comparison *comparison, FILE *stream)
{
    struct arena scratch = {0};
    struct table cells = {.arena = &scratch};
    if (comparison->files[0].file)
        table_column(&cells, "File", "File", ALIGN_RIGHT);
    table_column(&cells, "Benchmark", "Benchmark", ALIGN_RIGHT);
    table_column(&cells, "Device", "Device", ALIGN_RIGHT);
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            table_add_axis_columns(&cells, comparison->tables[i].rows[k].named);
    const struct side_commit sides[] = {side_commit(comparison, true),
                                        side_commit(comparison, false)};
    for (size_t i = 0; i < comparison->table_count; i++) {
        for (size_t k = 0; k < comparison->tables[i].row_count; k++) {
            const struct compared_row *row = &comparison->tables[i].rows[k];
            if (row->hidden)
                continue;
            put_row(&cells, comparison->options, row);
            put_context(&cells, sides, row);
        }
    }
    table_write_csv(&cells, stream);
    arena_free(&scratch);
}

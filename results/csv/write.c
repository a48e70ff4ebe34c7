/* NVBench's columns, with quoting, every axis before "Skipped", and our own columns last. */
#include "results/write.h"

#include "results/csv/columns.h"
#include "results/json/layout.h"
#include "results/table.h"
#include "results/text/units.h"

#include <inttypes.h>
#include <math.h>

static size_t pow2_column(struct table *table, const char *axis)
{
    return table_axis_column(table, arena_format(table->arena, "%s" POW2_SUFFIX, axis));
}

static void add_axis_columns(struct table *table, const struct result_benchmark *benchmark)
{
    for (size_t i = 0; i < benchmark->row_count; i++) {
        for (size_t k = 0; k < benchmark->rows[i].axis_count; k++) {
            const struct axis_value *axis = &benchmark->rows[i].axes[k];
            if (axis->pow2)
                pow2_column(table, axis->name);
            table_axis_column(table, axis->name);
        }
    }
}

static const char *number_text(struct arena *arena, const struct csv_column *column,
                               const struct result_row *row)
{
    bool counts_time = column->metric == METRIC_GPU_TIME && column->statistic == CSV_COUNT;
    struct timing timing =
        row_statistics(row, counts_time ? row_time_metric(row) : &known_metrics[column->metric]);
    if (row->state != ROW_MEASURED)
        return "";
    if (column->statistic == CSV_MEAN)
        return format_exact(arena, timing.mean);
    /* Too few samples have an infinite noise, which means that it is unknown. */
    if (column->statistic == CSV_NOISE)
        return isinf(timing.noise) ? "" : format_exact(arena, timing.noise);
    return timing.count ? arena_format(arena, "%" PRIu64, timing.count) : "";
}

/* The metrics up to METRIC_SCRATCH always have a column, so that columns keep their positions. */
static bool has_column(const struct result *result, enum metric_id id)
{
    for (size_t i = 0; id > METRIC_SCRATCH && i < result->benchmark_count; i++)
        for (size_t k = 0; k < result->benchmarks[i].row_count; k++)
            if (row_find(&result->benchmarks[i].rows[k], &known_metrics[id]))
                return true;
    return id <= METRIC_SCRATCH;
}

static const struct csv_column *columns_of(struct arena *arena, const struct result *result)
{
    struct csv_column *columns = NULL;
    size_t count = 0;
    for (const struct csv_column *column = list_csv_columns(arena); column->title; column++)
        if (has_column(result, column->metric))
            *ARENA_APPEND(arena, columns, count) = *column;
    *ARENA_APPEND(arena, columns, count) = (struct csv_column){0};
    return columns;
}

static void put_measurements(struct table *table, const struct csv_column *columns,
                             const struct result_row *row)
{
    struct arena *arena = table->arena;
    for (const struct csv_column *column = columns; column->title; column++) {
        const char *key = arena_format(arena, "%td", column - columns);
        table_set(table, table_column(table, key, column->title, ALIGN_RIGHT),
                  number_text(arena, column, row));
    }
    const char *warnings = "";
    for (size_t i = 0; i < row->warning_count; i++)
        warnings = arena_format(arena, "%s%s%s", warnings, i ? "; " : "", row->warnings[i]);
    table_put(table, STATE_TITLE, row_state_names[row->state]);
    table_put(table, REASON_TITLE, row->reason);
    table_put(table, CHECK_TITLE, row_check_names[row->check]);
    table_put(table, WARNINGS_TITLE, warnings);
    for (const struct measurement *each = row->measurements; each; each = each->next) {
        if (row->state != ROW_MEASURED || metric_is_known(each->metric) || each->metric->hidden)
            continue;
        const char *title = metric_column_title(arena, each->metric);
        table_set(table,
                  table_column(table, arena_format(arena, "\t%s", title), title, ALIGN_RIGHT),
                  each->text ? each->text : format_exact(arena, each->value));
    }
}

static void put_row(struct table *table, const struct result *result,
                    const struct csv_column *columns, const char *benchmark,
                    const struct result_row *row)
{
    const struct result_device *device = result_find_device(result, row->device);
    table_add_row(table);
    table_put(table, "Benchmark", benchmark);
    if (row->device != NO_DEVICE)
        table_put(table, "Device", arena_format(table->arena, "%d", row->device));
    table_put(table, "Device Name", device ? device->name : NULL);
    for (size_t i = 0; i < row->axis_count; i++) {
        const struct axis_value *axis = &row->axes[i];
        if (axis_value_exponent(axis) >= 0)
            table_set(table, pow2_column(table, axis->name), axis_value_label(table->arena, axis));
        table_set(table, table_axis_column(table, axis->name), axis->text);
    }
    table_put(table, "Skipped", row->state == ROW_MEASURED ? "No" : "Yes");
    put_measurements(table, columns, row);
}

void result_write_csv(const struct result *result, FILE *stream)
{
    static const char *const first_titles[] = {"Benchmark", "Device", "Device Name"};
    struct arena scratch = {0};
    struct table table = {.arena = &scratch};
    const struct csv_column *columns = columns_of(&scratch, result);
    const bool several = result_has_several_executables(result);
    for (size_t i = 0; i < COUNT_OF(first_titles); i++)
        table_column(&table, first_titles[i], first_titles[i], ALIGN_RIGHT);
    for (size_t i = 0; i < result->benchmark_count; i++)
        add_axis_columns(&table, &result->benchmarks[i]);
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        for (size_t k = 0; k < benchmark->row_count; k++)
            put_row(&table, result, columns,
                    several ? benchmark_full_name(&scratch, benchmark) : benchmark->name,
                    &benchmark->rows[k]);
    }
    table_write_csv(&table, stream);
    arena_free(&scratch);
}

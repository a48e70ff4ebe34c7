/* NVBench's columns, with quoting, every axis before "Skipped", and our own columns last. */
#include "results/write.h"

#include "results/csv/columns.h"
#include "results/json/layout.h"
#include "results/text/table.h"
#include "results/text/units.h"

#include <inttypes.h>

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
    const void *at = (const char *)row + column->offset;
    if (row->state != ROW_MEASURED)
        return "";
    if (!column->whole)
        return format_exact(arena, *(const double *)at);
    uint64_t count = at == &row->gpu.count ? row_timing(row)->count : *(const uint64_t *)at;
    return count ? arena_format(arena, "%" PRIu64, count) : "";
}

static void put_measurements(struct table *table, const struct result_row *row)
{
    struct arena *arena = table->arena;
    for (const struct csv_column *column = csv_columns; column->title; column++) {
        const char *key = arena_format(arena, "%zu", column->offset);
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
    for (size_t i = 0; row->state == ROW_MEASURED && i < row->figure_count; i++) {
        const char *name = row->figures[i].name;
        table_set(table, table_column(table, arena_format(arena, "\t%s", name), name, ALIGN_RIGHT),
                  format_exact(arena, row->figures[i].value));
    }
}

static void put_row(struct table *table, const struct result *result, const char *benchmark,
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
    put_measurements(table, row);
}

void result_write_csv(const struct result *result, FILE *stream)
{
    static const char *const first_titles[] = {"Benchmark", "Device", "Device Name"};
    struct arena scratch = {0};
    struct table table = {.arena = &scratch};
    for (size_t i = 0; i < COUNT_OF(first_titles); i++)
        table_column(&table, first_titles[i], first_titles[i], ALIGN_RIGHT);
    for (size_t i = 0; i < result->benchmark_count; i++)
        add_axis_columns(&table, &result->benchmarks[i]);
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        for (size_t k = 0; k < benchmark->row_count; k++)
            put_row(&table, result, benchmark->name, &benchmark->rows[k]);
    }
    table_write_csv(&table, stream);
    arena_free(&scratch);
}

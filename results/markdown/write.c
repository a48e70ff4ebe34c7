/* The report of one run. */
#include "results/write.h"

#include "results/markdown/remarks.h"
#include "results/table.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <inttypes.h>
#include <math.h>

/* A column appears only if some row has something for it. */
static void put(struct table *table, const char *key, const char *title, const char *text)
{
    if (*text)
        table_set(table, table_column(table, key, title, ALIGN_RIGHT), text);
}

static void put_times(struct table *table, const struct result_row *row)
{
    struct arena *arena = table->arena;
    const struct timing *timing = row_timing(row);
    if (timing->count)
        put(table, "samples", "Samples", arena_format(arena, "%" PRIu64 "x", timing->count));
    for (const struct metric *metric = known_metrics; metric_is_known(metric); metric++) {
        if (!metric->sampled)
            continue;
        struct timing time = row_statistics(row, metric);
        put(table, metric->tag, metric->title, metric_format(arena, metric, time.mean));
        put(table, metric->name, "Noise",
            isinf(time.noise) ? "" : format_percent(arena, time.noise));
    }
    put(table, "q1", "Q1", format_duration(arena, timing->q1));
    put(table, "median", "Median", format_duration(arena, timing->median));
    put(table, "q3", "Q3", format_duration(arena, timing->q3));
}

static void put_row(struct table *table, const struct result_row *row)
{
    struct arena *arena = table->arena;
    table_add_row(table);
    table_put_axes(table, row);
    put_times(table, row);
    for (const struct metric *metric = known_metrics; metric_is_known(metric); metric++)
        if (!metric->sampled && !metric->hidden)
            put(table, metric->tag, metric->title,
                metric_format(arena, metric, row_value(row, metric)));
    for (const struct measurement *each = row->measurements; each; each = each->next)
        if (!metric_is_known(each->metric) && !each->metric->hidden)
            put(table, arena_format(arena, "\t%s", each->metric->tag), each->metric->title,
                each->text ? each->text : metric_format(arena, each->metric, each->value));
    if (row->check == CHECK_PASSED)
        put(table, "check", "Check", "passed");
}

static void write_device(struct arena *arena, const struct result_benchmark *benchmark,
                         const struct result_device *device, FILE *stream)
{
    struct table table = {.arena = arena};
    struct remarks remarks = {.arena = arena};
    size_t row_count = 0;
    for (size_t i = 0; i < benchmark->row_count; i++)
        table_add_axis_columns(&table, &benchmark->rows[i]);
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct result_row *row = &benchmark->rows[i];
        if (row->device != (device ? device->id : NO_DEVICE))
            continue;
        row_count++;
        if (row->state == ROW_MEASURED)
            put_row(&table, row);
        else
            remarks_add(&remarks, row->state == ROW_ERROR ? "Error" : "Skipped", row, row->reason);
        remarks_add_warnings(&remarks, row, row);
    }
    if (!row_count)
        return;
    if (device)
        fprintf(stream, "### [%d] %s\n\n", device->id,
                escape_markdown(arena, device->name ? device->name : ""));
    else
        fputs("### CPU\n\n", stream);
    if (table.row_count) {
        table_write_markdown(&table, stream);
        fputc('\n', stream);
    }
    remarks_write(&remarks, row_count, stream);
}

static void write_unchecked(const struct result *result, FILE *stream)
{
    size_t count = 0;
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count; r++)
            count += benchmark->rows[r].state == ROW_MEASURED &&
                     benchmark->rows[r].check == CHECK_UNCHECKED;
    }
    if (count)
        fprintf(stream, "In %zu row%s the output is unchecked, since no right answer is known.\n",
                count, count == 1 ? "" : "s");
}

void result_write_markdown(const struct result *result, FILE *stream)
{
    fputs("# Benchmark Results\n\n", stream);
    const bool several = result_has_several_executables(result);
    for (size_t i = 0; i < result->note_count; i++) {
        struct arena scratch = {0};
        fprintf(stream, "- Note: %s\n%s", escape_markdown(&scratch, result->notes[i]),
                i + 1 == result->note_count ? "\n" : "");
        arena_free(&scratch);
    }
    for (size_t i = 0; i < result->benchmark_count; i++) {
        struct arena scratch = {0};
        const struct result_benchmark *benchmark = &result->benchmarks[i];
        fprintf(stream, "## %s\n\n",
                escape_markdown(&scratch, several ? benchmark_full_name(&scratch, benchmark)
                                                  : benchmark->name));
        for (size_t k = 0; k < result->device_count; k++)
            write_device(&scratch, benchmark, &result->devices[k], stream);
        write_device(&scratch, benchmark, NULL, stream);
        arena_free(&scratch);
    }
    write_unchecked(result, stream);
}

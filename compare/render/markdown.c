/* The Ref/Cmp tables, laid out as NVBench's script prints them. */
#include "compare/render/render.h"

#include "compare/explain.h"
#include "compare/facts.h"
#include "results/markdown/remarks.h"
#include "results/table.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>
#include <string.h>

static void put_side(struct table *table, const struct metric *metric, const char *name,
                     const struct compared_side *side)
{
    struct arena *arena = table->arena;
    table_put(table, arena_format(arena, "%s %s", name, metric_title(metric)),
              metric_format(arena, metric, side->value));
    if (metric_is_time(metric))
        table_put(table, arena_format(arena, "%s Noise", name), format_percent(arena, side->noise));
}

static void put_bandwidth(struct table *table, const char *name, const struct compared_side *side)
{
    struct arena *arena = table->arena;
    bool measured = !isnan(side->value);
    table_put(table, arena_format(arena, "%s BW", name),
              measured ? format_rate(arena, row_value(side->row, METRIC(BYTE_RATE)), "B/s") : "");
    table_put(table, arena_format(arena, "%s BWUtil", name),
              measured ? format_percent(arena, row_value(side->row, METRIC(UTILIZATION))) : "");
}

static const char *change_text(struct arena *arena, const struct metric *metric,
                               const struct compared_row *row)
{
    if (isnan(row->diff))
        return "";
    if (metric_is_time(metric))
        return format_duration_change(arena, row->ref.value, row->cmp.value);
    return metric_format(arena, metric, row->cmp.value - row->ref.value);
}

static void put_row(struct table *table, const struct compare_options *options,
                    const struct compared_row *row, bool shows_kernels, bool colour)
{
    static const char *const colours[] = {[VERDICT_SAME] = "34",
                                          [VERDICT_FAST] = "32",
                                          [VERDICT_SLOW] = "31",
                                          [VERDICT_UNKNOWN] = "33",
                                          [VERDICT_FAIL] = "1;31"};
    struct arena *arena = table->arena;
    table_add_row(table);
    table_put_axes(table, row->named);
    put_side(table, row->table->metric, "Ref", &row->ref);
    put_side(table, row->table->metric, "Cmp", &row->cmp);
    table_put(table, "Diff", change_text(arena, row->table->metric, row));
    table_put(table, "%Diff", format_percent(arena, row->diff));
    if (row->table->paired)
        table_put(table, "Interval", interval_label(arena, row));
    if (options->bandwidth_columns) {
        put_bandwidth(table, "Ref", &row->ref);
        put_bandwidth(table, "Cmp", &row->cmp);
    }
    if (shows_kernels)
        table_put(table, "Kernels", kernels_label(row->kernels));
    struct table_cell *status =
        table_set(table, table_column(table, "Status", "Status", ALIGN_CENTRE),
                  verdict_label(options, row->verdict));
    status->colour = colour ? colours[row->verdict] : NULL;
}

static bool is_tabled(const struct compared_row *row)
{
    return verdict_has_status(row->verdict) && !row->hidden;
}

static void add_remarks(struct remarks *remarks, const struct compare_options *options,
                        const struct compared_row *row)
{
    if (!row->hidden && (row->reason || !verdict_has_status(row->verdict)))
        remarks_add(remarks, verdict_label(options, row->verdict), row->named, row->reason);
    remarks_add_warnings(remarks, row->ref.row, row->cmp.row);
}

/* "[0]" is no link, so the heading keeps the look that people know. */
static void write_device_heading(struct arena *arena, const char *title, FILE *stream)
{
    fputs("## ", stream);
    for (const char *at = escape_markdown(arena, title); *at; at++) {
        size_t digits = at[0] == '\\' && at[1] == '[' ? strspn(at + 2, "0123456789") : 0;
        if (digits && !strncmp(at + 2 + digits, "\\] ", 3)) {
            fprintf(stream, "[%.*s]", (int)digits, at + 2);
            at += digits + 3;
        } else {
            fputc(*at, stream);
        }
    }
    fputs("\n\n", stream);
}

static void write_causes(struct arena *arena, const struct compared_table *table, FILE *stream)
{
    struct causes causes = find_causes(arena, table, 1);
    for (const struct cause *cause = causes.items; cause < causes.items + causes.count; cause++) {
        const char *label = row_label(arena, cause->rows[0]->named);
        const char *others = cause_other_rows(arena, cause, false);
        fprintf(stream, "- Why%s%s: %s.%s%s\n", *label ? ", " : "", escape_markdown(arena, label),
                escape_markdown(arena, cause->rows[0]->why->brief), *others ? " " : "",
                escape_markdown(arena, others));
    }
    if (causes.count)
        fputc('\n', stream);
}

void comparison_write_table(const struct comparison *comparison, const struct compared_table *table,
                            bool colour, FILE *stream)
{
    struct arena scratch = {0};
    struct table cells = {.arena = &scratch};
    struct remarks remarks = {.arena = &scratch};
    bool shows_kernels = false;
    for (size_t i = 0; i < table->row_count; i++) {
        if (is_tabled(&table->rows[i]))
            table_add_axis_columns(&cells, table->rows[i].named);
        shows_kernels |= runs_other_kernels(&table->rows[i]);
    }
    for (size_t i = 0; i < table->row_count; i++) {
        if (is_tabled(&table->rows[i]))
            put_row(&cells, comparison->options, &table->rows[i], shows_kernels, colour);
        add_remarks(&remarks, comparison->options, &table->rows[i]);
    }
    if (cells.row_count || remarks.count) {
        fprintf(stream, "# %s\n\n",
                escape_markdown(&scratch, compared_table_label(&scratch, table)));
        write_device_heading(&scratch, table->device_title, stream);
    }
    if (cells.row_count) {
        table_write_markdown(&cells, stream);
        fputc('\n', stream);
    }
    remarks_write(&remarks, table->row_count, stream);
    write_causes(&scratch, table, stream);
    arena_free(&scratch);
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void write_counts(const struct comparison *comparison, FILE *stream)
{
    const size_t *counts = comparison->counts;
    const char *separator = "- Rows: ";
    for (enum verdict verdict = 0; verdict_has_status(verdict); verdict++) {
        if (comparison->options->pass_fail && (verdict == VERDICT_FAST || verdict == VERDICT_SLOW))
            continue;
        fprintf(stream, "%s%zu %s", separator, counts[verdict],
                verdict_word(comparison->options, verdict));
        separator = ", ";
    }
    fputc('\n', stream);
    if (counts[VERDICT_NEW] || counts[VERDICT_MISSING] || counts[VERDICT_SKIPPED])
        fprintf(stream, "- Not compared: %zu new, %zu missing, %zu skipped\n", counts[VERDICT_NEW],
                counts[VERDICT_MISSING], counts[VERDICT_SKIPPED]);
    if (counts[VERDICT_UNCHANGED])
        fprintf(stream, "- Unchanged code, not measured: %zu row%s\n", counts[VERDICT_UNCHANGED],
                plural(counts[VERDICT_UNCHANGED]));
    if (comparison->hidden_count)
        fprintf(stream, "- Hidden by --threshold-diff: %zu\n", comparison->hidden_count);
}

static void write_summary(struct arena *arena, const struct comparison *comparison, FILE *stream)
{
    fputs("# Summary\n\n", stream);
    write_counts(comparison, stream);
    if (!isnan(comparison->geomean_diff) && comparison->metric_count > 1)
        fprintf(stream, "- Geometric mean of %s: %s\n",
                escape_markdown(arena, comparison->metrics[0]->name),
                format_signed_percent(arena, comparison->geomean_diff));
    else if (!isnan(comparison->geomean_diff))
        fprintf(stream, "- Geometric mean over %zu matched row%s: %s\n", comparison->matched_count,
                plural(comparison->matched_count),
                format_signed_percent(arena, comparison->geomean_diff));
    if (comparison->worst)
        fprintf(stream, "- Worst row: %s, %s%s\n",
                escape_markdown(arena, compared_row_label(arena, comparison->worst)),
                format_signed_percent(arena, comparison->worst->diff),
                comparison->counts[VERDICT_FAIL] && comparison->worst->verdict != VERDICT_FAIL
                    ? ", which is not a FAIL"
                    : "");
    if (comparison->unbudgeted_count)
        fprintf(
            stream,
            "- %zu SLOW row%s passed because no budget applies; --fail-above PERCENT sets one\n",
            comparison->unbudgeted_count, plural(comparison->unbudgeted_count));
    if (comparison->excused_count)
        fprintf(stream, "- %zu row%s passed although over budget; each is named under its table\n",
                comparison->excused_count, plural(comparison->excused_count));
    const struct facts facts = state_facts(arena, comparison);
    for (size_t i = 0; i < FACT_KINDS; i++)
        if (*facts.texts[i])
            fprintf(stream, "- %s\n", escape_markdown(arena, facts.texts[i]));
}

void comparison_write_markdown(const struct comparison *comparison, bool colour, FILE *stream)
{
    struct arena scratch = {0};
    for (size_t i = 0; i < comparison->note_count; i++)
        fprintf(stream, "- Note: %s\n", escape_markdown(&scratch, comparison->notes[i]));
    if (comparison->note_count)
        fputc('\n', stream);
    for (size_t i = 0; i < comparison->table_count; i++)
        comparison_write_table(comparison, &comparison->tables[i], colour, stream);
    comparison_write_crossovers(comparison, stream);
    write_summary(&scratch, comparison, stream);
    arena_free(&scratch);
}

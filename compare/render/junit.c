/* A test suite for each table and a test case for each row, hidden ones too. */
#include "compare/render/render.h"

#include "compare/advice.h"
#include "compare/explain.h"
#include "compare/facts.h"
#include "compare/report/rerun.h"
#include "compare/report/words.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>
#include <string.h>

enum outcome { OUTCOME_PASSED, OUTCOME_FAILURE, OUTCOME_ERROR, OUTCOME_SKIPPED, OUTCOMES };

/* A row that was not judged is never shown as a test that passed. One that keeps the gate from
 * passing is an error, since CI systems count a skipped test as a success. */
static enum outcome outcome_of(const struct compare_options *options,
                               const struct compared_row *row)
{
    if (row->verdict == VERDICT_FAIL)
        return OUTCOME_FAILURE;
    if (row->open && !options->allow_undecided)
        return OUTCOME_ERROR;
    return row->verdict == VERDICT_UNKNOWN || !verdict_has_status(row->verdict) ? OUTCOME_SKIPPED
                                                                                : OUTCOME_PASSED;
}

static const char *describe_values(struct arena *arena, const struct compare_options *options,
                                   const struct compared_row *row)
{
    const char *text = arena_format(arena, "%s: %s to %s, %s", verdict_word(options, row->verdict),
                                    metric_format(arena, row->table->metric, row->ref.value),
                                    metric_format(arena, row->table->metric, row->cmp.value),
                                    format_signed_percent(arena, row->diff));
    if (row->reason && outcome_of(options, row) == OUTCOME_PASSED)
        text = joined(arena, text, "; ", row->reason);
    if (runs_other_kernels(row))
        text = joined(arena, text, "; ", "runs other kernels");
    return row->why ? joined(arena, text, "; ", row->why->brief) : text;
}

static void write_case(struct arena *arena, const struct compare_options *options,
                       const struct compared_row *row, FILE *stream)
{
    const enum outcome outcome = outcome_of(options, row);
    const char *reason = escape_xml(arena, row->reason ? row->reason : "");
    const char *word = verdict_word(options, row->verdict);
    const char *message =
        strncmp(reason, word, strlen(word)) ? joined(arena, word, ": ", reason) : reason;
    fprintf(stream, "    <testcase classname=\"%s\" name=\"%s\">",
            escape_xml(arena, compared_table_label(arena, row->table)),
            escape_xml(arena, compared_row_label(arena, row)));
    if (outcome == OUTCOME_FAILURE)
        fprintf(stream, "<failure message=\"%s\">%s</failure>", reason, reason);
    if (outcome == OUTCOME_SKIPPED)
        fprintf(stream, "<skipped message=\"%s\"/>", message);
    if (outcome == OUTCOME_ERROR) {
        const struct row_list alone = {(const struct compared_row *[]){row}, 1};
        const struct rerun rerun = rerun_rows(arena, options, alone, "undecided row");
        fprintf(stream, "<error message=\"%s\">%s</error>", message,
                rerun.commands
                    ? escape_xml(arena, joined(arena, rerun.purpose, " ", rerun.commands))
                    : "");
    }
    if (!isnan(row->diff))
        fprintf(stream, "<system-out>%s</system-out>",
                escape_xml(arena, describe_values(arena, options, row)));
    fputs("</testcase>\n", stream);
}

/* Jenkins's schema has no `skipped` for the whole. */
static void write_totals(const struct compare_options *options, const struct compared_table *tables,
                         size_t table_count, bool of_all, FILE *stream)
{
    size_t tests = 0;
    size_t counts[OUTCOMES] = {0};
    for (size_t i = 0; i < table_count; i++)
        for (size_t k = 0; k < tables[i].row_count; k++, tests++)
            counts[outcome_of(options, &tables[i].rows[k])]++;
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", tests,
            counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR]);
    if (!of_all)
        fprintf(stream, " skipped=\"%zu\"", counts[OUTCOME_SKIPPED]);
    fputs(">\n", stream);
}

static void write_line(struct arena *arena, const char *text, FILE *stream)
{
    if (*text)
        fprintf(stream, "%s\n", escape_xml(arena, text));
}

/* The format has no place for text about the whole, so the first suite holds it. */
static void write_context(struct arena *arena, const struct comparison *comparison, FILE *stream)
{
    const struct facts facts = state_facts(arena, comparison);
    fputs("    <system-out>", stream);
    for (size_t i = 0; i < FACT_KINDS; i++)
        write_line(arena, facts.texts[i], stream);
    for (size_t i = 0; i < comparison->note_count; i++)
        write_line(arena, comparison->notes[i], stream);
    write_line(arena, comparison->policy_lines.count ? POLICY_LINES_PURPOSE : "", stream);
    for (size_t i = 0; i < comparison->policy_lines.count; i++)
        write_line(arena, comparison->policy_lines.names[i], stream);
    fputs("</system-out>\n", stream);
}

void comparison_write_junit(const struct comparison *comparison, FILE *stream)
{
    const struct compare_options *options = comparison->options;
    struct arena scratch = {0};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"warpmark\"", stream);
    write_totals(options, comparison->tables, comparison->table_count, true, stream);
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        fprintf(stream, "  <testsuite name=\"%s on %s\"",
                escape_xml(&scratch, compared_table_label(&scratch, table)),
                escape_xml(&scratch, table->device_title));
        write_totals(options, table, 1, false, stream);
        for (size_t k = 0; k < table->row_count; k++)
            write_case(&scratch, options, &table->rows[k], stream);
        if (!i)
            write_context(&scratch, comparison, stream);
        fputs("  </testsuite>\n", stream);
    }
    fputs("</testsuites>\n", stream);
    arena_free(&scratch);
}

/* A test suite for each table and a test case for each row, hidden ones too. */
#include "compare/render/render.h"

#include "compare/explain.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <math.h>

/* An unjudged row is not shown as a test that passed. */
static bool counts_as_skipped(enum verdict verdict)
{
    return verdict == VERDICT_UNKNOWN || !verdict_has_status(verdict);
}

static void write_case(struct arena *arena, const struct compare_options *options,
                       const struct compared_row *row, FILE *stream)
{
    const char *label = verdict_label(options, row->verdict);
    const char *reason = escape_xml(arena, row->reason ? row->reason : "");
    fprintf(stream, "    <testcase classname=\"%s\" name=\"%s\">",
            escape_xml(arena, compared_table_label(arena, row->table)),
            escape_xml(arena, compared_row_label(arena, row)));
    if (row->verdict == VERDICT_FAIL)
        fprintf(stream, "<failure message=\"%s\">%s</failure>", reason, reason);
    if (counts_as_skipped(row->verdict))
        fprintf(stream, "<skipped message=\"%s%s%s\"/>", label, *reason ? ": " : "", reason);
    const char *remark =
        row->verdict == VERDICT_FAIL || counts_as_skipped(row->verdict) ? "" : reason;
    if (!isnan(row->diff))
        fprintf(stream, "<system-out>%s: %s to %s, %s%s%s%s%s</system-out>", label,
                metric_format(arena, row->table->metric, row->ref.value),
                metric_format(arena, row->table->metric, row->cmp.value),
                format_signed_percent(arena, row->diff), *remark ? "; " : "", remark,
                row->why ? "; " : "", row->why ? escape_xml(arena, row->why->text) : "");
    fputs("</testcase>\n", stream);
}

/* Jenkins's schema has no `skipped` for the whole. */
static void write_totals(const struct compared_table *tables, size_t table_count, bool of_all,
                         FILE *stream)
{
    size_t tests = 0;
    size_t failures = 0;
    size_t skipped = 0;
    for (size_t i = 0; i < table_count; i++) {
        for (size_t k = 0; k < tables[i].row_count; k++, tests++) {
            failures += tables[i].rows[k].verdict == VERDICT_FAIL;
            skipped += counts_as_skipped(tables[i].rows[k].verdict);
        }
    }
    fprintf(stream, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", tests, failures);
    if (!of_all)
        fprintf(stream, " skipped=\"%zu\"", skipped);
    fputs(">\n", stream);
}

void comparison_write_junit(const struct comparison *comparison, FILE *stream)
{
    struct arena scratch = {0};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"warpmark\"", stream);
    write_totals(comparison->tables, comparison->table_count, true, stream);
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        fprintf(stream, "  <testsuite name=\"%s on %s\"",
                escape_xml(&scratch, compared_table_label(&scratch, table)),
                escape_xml(&scratch, table->device_title));
        write_totals(table, 1, false, stream);
        for (size_t k = 0; k < table->row_count; k++)
            write_case(&scratch, comparison->options, &table->rows[k], stream);
        fputs("  </testsuite>\n", stream);
    }
    fputs("</testsuites>\n", stream);
    arena_free(&scratch);
}

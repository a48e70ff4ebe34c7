/* The comment for a pull request. Every text from a file is cut to a length, so that what stands
 * above the fold always fits. */
#include "compare/report/report.h"

#include "compare/report/folded.h"
#include "compare/report/outline.h"
#include "compare/report/words.h"
#include "results/table.h"
#include "results/text/escape.h"
#include "results/text/units.h"

#include <string.h>

enum { NAME_BYTES = 160, NOTE_BYTES = 300, WHY_BYTES = 600, NUMBER_BYTES = 40, MOST_NOTES = 10 };

static const char *cut(struct arena *arena, const char *text, size_t most)
{
    size_t kept = most;
    while (strlen(escape_markdown(arena, shortened(arena, text, kept))) > most)
        kept /= 2;
    return shortened(arena, text, kept);
}

static const char *markdown(struct arena *arena, const char *text, size_t most)
{
    return escape_markdown(arena, cut(arena, text, most));
}

static void write_verdict(struct arena *arena, const struct outline *outline, FILE *stream)
{
    const struct compared_row *lead = outline->lead;
    fprintf(stream, "**%s.**", outline->headline);
    if (lead)
        fprintf(stream, " %s: %s, %s", outline->lead_title,
                markdown(arena, compared_row_label(arena, lead), NAME_BYTES),
                markdown(arena, outline->lead_change, NAME_BYTES));
    fprintf(stream, "\n\n%s\n\n", outline->totals);
    for (size_t i = 0; i < FACT_KINDS; i++)
        if (*outline->facts.texts[i])
            fprintf(stream, "%s\n\n", markdown(arena, outline->facts.texts[i], WHY_BYTES));
}

static void put(struct table *table, const char *title, const char *text, size_t most)
{
    if (text && *text)
        table_put(table, title, cut(table->arena, text, most));
}

static void write_rows(struct arena *arena, const struct compare_options *options,
                       const struct highlight *highlight, FILE *stream)
{
    static const char *const first_columns[] = {"Status", "Row", "%Diff", "Ref", "Cmp"};

    struct table table = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(first_columns); i++)
        table_column(&table, first_columns[i], first_columns[i],
                     i < 2 ? ALIGN_CENTRE : ALIGN_RIGHT);
    for (size_t i = 0; i < highlight->shown.count; i++) {
        const struct compared_row *row = highlight->shown.rows[i];
        const struct metric *metric = row->table->metric;
        table_add_row(&table);
        put(&table, "Status", verdict_word(options, row->verdict), NUMBER_BYTES);
        put(&table, "Row", compared_row_label(arena, row), NAME_BYTES);
        put(&table, "%Diff", change_label(arena, metric, row->diff), NUMBER_BYTES);
        put(&table, "Ref", metric_format(arena, metric, row->ref.value), NUMBER_BYTES);
        put(&table, "Cmp", metric_format(arena, metric, row->cmp.value), NUMBER_BYTES);
        put(&table, "Interval", interval_label(arena, row), NUMBER_BYTES);
        put(&table, "Why", row->reason, NAME_BYTES);
    }
    table_write_markdown(&table, stream);
    fputc('\n', stream);
    if (highlight->left_out)
        fprintf(stream, "%s\n\n", highlight->left_out);
}

static void write_highlight(struct arena *arena, const struct compare_options *options,
                            const struct highlight *highlight, FILE *stream)
{
    if (!highlight->shown.count)
        return;
    fprintf(stream, "### %s\n\n", highlight->title);
    write_rows(arena, options, highlight, stream);
}

static void write_causes(struct arena *arena, const struct comparison *comparison,
                         const struct outline *outline, FILE *stream)
{
    if (!outline->causes.count)
        return;
    fputs("### What changed\n\n", stream);
    for (const struct cause *cause = outline->causes.items;
         cause < outline->causes.items + outline->causes.count; cause++) {
        const struct compared_row *row = cause->rows[0];
        const char *others = cause_other_rows(arena, cause, true);
        fprintf(stream, "- **%s, %s:** %s.%s%s\n",
                markdown(arena, compared_row_label(arena, row), NAME_BYTES),
                format_signed_percent(arena, row->diff),
                markdown(arena, row->why->brief, WHY_BYTES), *others ? " " : "",
                markdown(arena, others, WHY_BYTES));
    }
    if (outline->causes_left_out)
        fprintf(stream, "- %s\n", outline->causes_left_out);
    comparison_write_profile_command(comparison, stream);
    fputc('\n', stream);
}

static void write_notes(struct arena *arena, const struct comparison *comparison, FILE *stream)
{
    if (!comparison->note_count)
        return;
    fputs("### Notes\n\n", stream);
    for (size_t i = 0; i < comparison->note_count && i < MOST_NOTES; i++)
        fprintf(stream, "- %s\n", markdown(arena, comparison->notes[i], NOTE_BYTES));
    if (comparison->note_count > MOST_NOTES)
        fprintf(stream, "- Not listed here: %s.\n",
                counted(arena, comparison->note_count - MOST_NOTES, "more note"));
    fputc('\n', stream);
}

/* No line can close the fence: a word of backticks is quoted. */
static void write_rerun(const char *heading, struct rerun rerun, FILE *stream)
{
    if (rerun.commands)
        fprintf(stream, "%s%s\n\n```sh\n%s\n```\n\n", heading, rerun.purpose, rerun.commands);
}

/* The parts come in order of importance. The first always fits, and a later one is left out if it
 * does not. */
enum part { PART_VERDICT, PART_OPEN_RERUN, PART_POLICY_LINES, PART_KERNELS, PARTS };

static void write_part(struct arena *arena, const struct comparison *comparison,
                       const struct outline *outline, enum part part, FILE *stream)
{
    const struct highlight *kernels = &outline->highlights[HIGHLIGHT_KERNELS];
    if (part == PART_VERDICT) {
        write_verdict(arena, outline, stream);
        for (size_t i = 0; i < HIGHLIGHT_KERNELS; i++)
            write_highlight(arena, comparison->options, &outline->highlights[i], stream);
        write_causes(arena, comparison, outline, stream);
        write_notes(arena, comparison, stream);
        write_rerun("### Rerun\n\n", outline->rerun, stream);
    } else if (part == PART_OPEN_RERUN) {
        write_rerun("", outline->rerun_open, stream);
    } else if (part == PART_POLICY_LINES && comparison->policy_lines.count) {
        fputs("### Missing rows\n", stream);
        comparison_write_policy_lines(comparison, stream);
        fputc('\n', stream);
    } else if (part == PART_KERNELS && kernels->shown.count) {
        fprintf(stream, "<details><summary>%s</summary>\n\n", kernels->title);
        write_rows(arena, comparison->options, kernels, stream);
        fputs("</details>\n\n", stream);
    }
}

void comparison_write_summary(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    struct outline outline = outline_comparison(&arena, comparison);
    size_t room = SUMMARY_MOST_BYTES - FOLDED_FRAME_BYTES;
    for (enum part part = 0; part < PARTS; part++) {
        struct capture capture;
        capture_begin(&capture);
        write_part(&arena, comparison, &outline, part, capture.stream);
        capture_end(&capture, &room, stream);
    }
    write_folded_tables(comparison, &outline.ranking, room, stream);
    arena_free(&arena);
}

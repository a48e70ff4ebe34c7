/* The comment for a pull request. Every text from a file is cut to a length, so that what stands
 * above the fold always fits. */
#include "compare/report/report.h"

#include "compare/report/digest.h"
#include "compare/report/folded.h"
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

static void write_verdict(struct arena *arena, const struct digest *digest, FILE *stream)
{
    const struct compared_row *lead = digest->lead;
    fprintf(stream, "**%s.**", digest->headline);
    if (lead)
        fprintf(stream, " %s: %s, %s", digest->lead_title,
                markdown(arena, compared_row_label(arena, lead), NAME_BYTES),
                markdown(arena, digest->lead_change, NAME_BYTES));
    fprintf(stream, "\n\n%s\n\n", digest->totals);
}

static void put(struct table *table, const char *title, const char *text, size_t most)
{
    if (text && *text)
        table_put(table, title, cut(table->arena, text, most));
}

static void write_highlight(struct arena *arena, const struct compare_options *options,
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
        put(&table, "Status", verdict_label(options, row->verdict), NUMBER_BYTES);
        put(&table, "Row", compared_row_label(arena, row), NAME_BYTES);
        put(&table, "%Diff", change_label(arena, metric, row->diff), NUMBER_BYTES);
        put(&table, "Ref", metric_format(arena, metric, row->ref.value), NUMBER_BYTES);
        put(&table, "Cmp", metric_format(arena, metric, row->cmp.value), NUMBER_BYTES);
        put(&table, "Interval", interval_label(arena, row), NUMBER_BYTES);
        put(&table, "Why", row->reason, NAME_BYTES);
    }
    fprintf(stream, "### %s\n\n", highlight->title);
    table_write_markdown(&table, stream);
    fputc('\n', stream);
    if (highlight->left_out)
        fprintf(stream, "%s\n\n", highlight->left_out);
}

static void write_profile_command(struct arena *arena, struct causes causes, FILE *stream)
{
    const char *command = NULL;
    for (size_t i = 0; i < causes.count && !command; i++)
        command = profile_command(arena, causes.items[i].rows[0]);
    if (command)
        fprintf(stream, "\nFor a deeper look at the kernel that changed most:\n\n```sh\n%s\n```\n",
                command);
}

void comparison_write_next_step(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    write_profile_command(&arena, find_causes(&arena, comparison->tables, comparison->table_count),
                          stream);
    arena_free(&arena);
}

static void write_causes(struct arena *arena, const struct digest *digest, FILE *stream)
{
    if (!digest->causes.count)
        return;
    fputs("### What changed\n\n", stream);
    for (const struct cause *cause = digest->causes.items;
         cause < digest->causes.items + digest->causes.count; cause++) {
        const struct compared_row *row = cause->rows[0];
        const char *others = cause_other_rows(arena, cause, true);
        fprintf(stream, "- **%s, %s:** %s.%s%s\n",
                markdown(arena, compared_row_label(arena, row), NAME_BYTES),
                format_signed_percent(arena, row->diff), markdown(arena, row->why->text, WHY_BYTES),
                *others ? " " : "", markdown(arena, others, WHY_BYTES));
    }
    if (digest->causes_left_out)
        fprintf(stream, "- %s\n", digest->causes_left_out);
    write_profile_command(arena, digest->causes, stream);
    fputc('\n', stream);
}

static void write_notes(struct arena *arena, const struct comparison *comparison, FILE *stream)
{
    fputs("### Environments\n\n", stream);
    if (!comparison->note_count)
        fputs("No difference is recorded.\n", stream);
    for (size_t i = 0; i < comparison->note_count && i < MOST_NOTES; i++)
        fprintf(stream, "- %s\n", markdown(arena, comparison->notes[i], NOTE_BYTES));
    if (comparison->note_count > MOST_NOTES)
        fprintf(stream, "- Not listed here: %s.\n",
                counted(arena, comparison->note_count - MOST_NOTES, "more note"));
    fputc('\n', stream);
}

void comparison_write_summary(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    struct digest digest = digest_comparison(&arena, comparison);
    struct capture top;
    capture_begin(&top);
    write_verdict(&arena, &digest, top.stream);
    for (size_t i = 0; i < HIGHLIGHTS; i++)
        if (digest.highlights[i].shown.count)
            write_highlight(&arena, comparison->options, &digest.highlights[i], top.stream);
    write_causes(&arena, &digest, top.stream);
    write_notes(&arena, comparison, top.stream);
    /* No line can close the fence: a word of backticks is quoted. */
    if (digest.rerun.commands)
        fprintf(top.stream, "### Rerun\n\n%s\n\n```sh\n%s\n```\n\n", digest.rerun.purpose,
                digest.rerun.commands);
    size_t room = SUMMARY_MOST_BYTES;
    capture_end(&top, &room, stream);
    write_folded_tables(comparison, &digest.ranking, room, stream);
    arena_free(&arena);
}

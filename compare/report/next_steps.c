/* What a reader can do about a comparison: the end of the Markdown tables, and parts of the
 * summary. No line can close a fence, since a word of backticks is quoted and a policy line starts
 * with its option. */
#include "compare/report/report.h"

#include "compare/advice.h"
#include "compare/explain.h"
#include "compare/report/rerun.h"
#include "compare/report/words.h"
#include "results/text/escape.h"

#include <string.h>

/* More rows than this would flood a terminal. The command still covers all of them. */
enum { MOST_NAMED_ROWS = 50 };

void comparison_write_undecided(const struct comparison *comparison, bool as_markdown, FILE *stream)
{
    if (!comparison->open_count)
        return;
    struct arena arena = {0};
    const char *(*const escape)(struct arena *, const char *) =
        as_markdown ? escape_markdown : escape_terminal;
    const struct row_list rows = open_rows(&arena, comparison);
    fputs(as_markdown ? "\n" : "", stream);
    fputs("Undecided rows, shown neither under nor over their budgets:\n\n", stream);
    for (size_t i = 0; i < rows.count && i < MOST_NAMED_ROWS; i++)
        fprintf(stream, "- %s\n",
                joined(&arena, escape(&arena, compared_row_label(&arena, rows.rows[i])), ": ",
                       interval_label(&arena, rows.rows[i])));
    if (rows.count > MOST_NAMED_ROWS)
        fprintf(stream, "- and %zu more\n", rows.count - MOST_NAMED_ROWS);
    const struct rerun rerun = rerun_rows(&arena, comparison->options, rows, "undecided row");
    if (rerun.commands)
        fprintf(stream, as_markdown ? "\n%s\n\n```sh\n%s\n```\n" : "\n%s\n\n%s\n\n", rerun.purpose,
                rerun.commands);
    arena_free(&arena);
}

void comparison_write_policy_lines(const struct comparison *comparison, FILE *stream)
{
    if (!comparison->policy_lines.count)
        return;
    struct arena arena = {0};
    size_t bytes = 0;
    fputs("\n" POLICY_LINES_PURPOSE "\n\n```\n", stream);
    for (size_t i = 0; i < comparison->policy_lines.count; i++) {
        const char *line = escape_terminal(&arena, comparison->policy_lines.names[i]);
        bytes += strlen(line);
        if (bytes <= RERUN_MOST_BYTES)
            fprintf(stream, "%s\n", line);
    }
    fputs("```\n", stream);
    arena_free(&arena);
}

void comparison_write_profile_command(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    const struct causes causes = find_causes(&arena, comparison->tables, comparison->table_count);
    const char *command = NULL;
    for (size_t i = 0; i < causes.count && !command; i++)
        command = profile_command(&arena, causes.items[i].rows[0]);
    if (command)
        fprintf(stream, "\nFor a deeper look at the kernel that changed most:\n\n```sh\n%s\n```\n",
                command);
    arena_free(&arena);
}

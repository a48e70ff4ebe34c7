#include "harness/driver/cli/printing.h"

#include "compare/render/render.h"
#include "compare/report/report.h"
#include "results/support/output.h"

#include <stdlib.h>
#include <unistd.h>

static const char *const format_names[] = {"markdown", "json", "csv", "junit",
                                           "summary",  "html", NULL};

bool set_comparison_format(void *field, const char *text, struct error *error)
{
    return parse_choice(text, format_names, field, error);
}

bool printing_check(const struct printing *printing, const struct compare_options *options,
                    struct error *error)
{
    return !options->crossover_axis ||
           (printing->format != FORMAT_CSV && printing->format != FORMAT_JUNIT) ||
           FAIL(error, "--format %s has no place for --crossover; use markdown or json",
                format_names[printing->format]);
}

static void write_as(enum format format, const struct comparison *comparison, bool colour,
                     FILE *stream)
{
    static void (*const writers[])(const struct comparison *, FILE *) = {
        [FORMAT_JSON] = comparison_write_json,   [FORMAT_CSV] = comparison_write_csv,
        [FORMAT_JUNIT] = comparison_write_junit, [FORMAT_SUMMARY] = comparison_write_summary,
        [FORMAT_HTML] = comparison_write_html,
    };
    if (format != FORMAT_MARKDOWN) {
        writers[format](comparison, stream);
        return;
    }
    comparison_write_markdown(comparison, colour, stream);
    comparison_write_profile_command(comparison, stream);
    comparison_write_policy_lines(comparison, stream);
    comparison_write_undecided(comparison, true, stream);
}

static bool save_as(enum format format, const struct comparison *comparison, const char *path,
                    bool *used_stdout, struct error *error)
{
    struct output output;
    if (!path)
        return true;
    if (!output_open(&output, path, error))
        return false;
    *used_stdout = *used_stdout || output.stream == stdout;
    write_as(format, comparison, false, output.stream);
    return output_commit(&output, error);
}

static bool wants_colour(const struct printing *printing)
{
    const char *refusal = getenv("NO_COLOR");
    return !printing->no_colour && !(refusal && *refusal) && isatty(STDOUT_FILENO);
}

bool print_comparison(const struct printing *printing, const struct comparison *comparison,
                      struct error *error)
{
    bool used_stdout = false;
    const bool saved =
        save_as(FORMAT_MARKDOWN, comparison, printing->markdown_path, &used_stdout, error) &&
        save_as(FORMAT_CSV, comparison, printing->csv_path, &used_stdout, error);
    const bool prints = !printing->quiet && !used_stdout;
    if (prints)
        write_as(printing->format, comparison, wants_colour(printing), stdout);
    /* Other formats go to a file or a program, so the log needs its own line on why the gate
     * failed. */
    if (undecided_rows_block(comparison) && !(prints && printing->format == FORMAT_MARKDOWN))
        comparison_write_undecided(comparison, false, stderr);
    return saved;
}

#include "harness/driver/cli/judging.h"

#include "compare/budget.h"
#include "compare/render/render.h"
#include "compare/report/report.h"
#include "results/support/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum format { FORMAT_MARKDOWN, FORMAT_JSON, FORMAT_CSV, FORMAT_JUNIT, FORMAT_SUMMARY, FORMAT_HTML };

static const char *const format_names[] = {"markdown", "json", "csv", "junit",
                                           "summary",  "html", NULL};

struct judging {
    struct arena *arena;
    struct compare_options options;
    int format;
    bool no_colour, quiet;
    const char *markdown_path, *csv_path;
};

struct judging *judging_new(struct arena *arena)
{
    struct judging *judging = ARENA_NEW(arena, struct judging, 1);
    judging->arena = arena;
    return judging;
}

const char *const *judging_pairs(const struct judging *judging, size_t *count)
{
    *count = judging->options.pair_count;
    return judging->options.pairs;
}

void judging_set_outputs(struct judging *judging, const char *markdown_path, const char *csv_path,
                         bool quiet)
{
    judging->markdown_path = markdown_path;
    judging->csv_path = csv_path;
    judging->quiet = quiet;
}

static bool add_pair(void *field, const char *text, struct error *error)
{
    struct judging *judging = field;
    *ARENA_APPEND(judging->arena, judging->options.pairs, judging->options.pair_count) = text;
    return strchr(text, '=') || FAIL(error, "'%s' is not REF_NAME=CMP_NAME", text);
}

static bool add_budget(void *field, const char *text, struct error *error)
{
    struct judging *judging = field;
    struct budget *budget =
        ARENA_APPEND(judging->arena, judging->options.budgets, judging->options.budget_count);
    return budget_parse(judging->arena, text, budget, error);
}

static bool set_metric(void *field, const char *text, struct error *error)
{
    *(const char **)field = text;
    return *text || FAIL(error, "the value is empty");
}

static bool set_status(void *field, const char *text, struct error *error)
{
    static const char *const names[] = {"same-fast-slow", "pass-fail", NULL};
    int index = 0;
    bool known = parse_choice(text, names, &index, error);
    *(bool *)field = index == 1;
    return known;
}

static bool set_format(void *field, const char *text, struct error *error)
{
    return parse_choice(text, format_names, field, error);
}

#define FIELD(member) offsetof(struct judging, member)

const struct cli_option judging_options[] = {
    {"fail-above", 0, "PERCENT", "fail slower rows; narrow it as in 10@BENCHMARK@AXIS=VALUES",
     add_budget, 0},
    {"allow-missing", 0, NULL, "list rows that are now missing or skipped, without failing",
     set_flag, FIELD(options.allow_missing)},
    {"ignore-devices", 0, NULL, "compare results from different GPU models", set_flag,
     FIELD(options.ignore_devices)},
    {"pair", 0, "REF_NAME=CMP_NAME", "compare differently named benchmarks; may be repeated",
     add_pair, 0},
    {"metric", 0, "NAME", "gpu-time (the default), or any metric's name, title or tag", set_metric,
     FIELD(options.metric_name)},
    {"status", 0, "LABELS", "same-fast-slow (the default), or pass-fail: any change fails",
     set_status, FIELD(options.pass_fail)},
    {"crossover", 0, "AXIS", "report where along this axis the winner changes", set_text,
     FIELD(options.crossover_axis)},
    {"threshold-diff", 0, "PERCENT", "hide rows that differ by less, but never a FAIL", set_percent,
     FIELD(options.threshold)},
    {"bandwidth", 0, NULL, "add each side's bandwidth and share of peak", set_flag,
     FIELD(options.bandwidth_columns)},
    {"format", 0, "FORMAT", "markdown (the default), summary, html, json, csv or junit", set_format,
     FIELD(format)},
    {"no-color", 0, NULL, "no colour on a terminal either", set_flag, FIELD(no_colour)},
    {0},
};

static void write_as(enum format format, const struct comparison *comparison, bool colour,
                     FILE *stream)
{
    static void (*const writers[])(const struct comparison *, FILE *) = {
        [FORMAT_JSON] = comparison_write_json,   [FORMAT_CSV] = comparison_write_csv,
        [FORMAT_JUNIT] = comparison_write_junit, [FORMAT_SUMMARY] = comparison_write_summary,
        [FORMAT_HTML] = comparison_write_html,
    };
    if (format == FORMAT_MARKDOWN)
        comparison_write_markdown(comparison, colour, stream);
    else
        writers[format](comparison, stream);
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

static bool wants_colour(const struct judging *judging)
{
    const char *refusal = getenv("NO_COLOR");
    return !judging->no_colour && !(refusal && *refusal) && isatty(STDOUT_FILENO);
}

enum exit_status judge_files_and_print(struct invocation *call, const struct judging *judging,
                                       const struct selection *selection,
                                       const struct result_pair *files, size_t file_count)
{
    struct compare_options options = judging->options;
    options.selection = selection;
    if (options.crossover_axis &&
        (judging->format == FORMAT_CSV || judging->format == FORMAT_JUNIT)) {
        error_set(call->error, "--format %s has no place for --crossover; use markdown or json",
                  format_names[judging->format]);
        return STATUS_UNABLE;
    }
    const struct comparison *comparison =
        compare_results(call->arena, files, file_count, &options, call->error);
    if (!comparison)
        return STATUS_UNABLE;
    bool used_stdout = false;
    bool saved =
        save_as(FORMAT_MARKDOWN, comparison, judging->markdown_path, &used_stdout, call->error) &&
        save_as(FORMAT_CSV, comparison, judging->csv_path, &used_stdout, call->error);
    if (!judging->quiet && !used_stdout)
        write_as(judging->format, comparison, wants_colour(judging), stdout);
    if (!saved)
        return STATUS_UNABLE;
    return comparison->counts[VERDICT_FAIL] ? STATUS_FAILED_ROWS : STATUS_OK;
}

enum exit_status judge_and_print(struct invocation *call, const struct judging *judging,
                                 const struct selection *selection, const struct result *ref,
                                 const struct result *cmp)
{
    const struct result_pair files = {.ref = ref, .cmp = cmp};
    return judge_files_and_print(call, judging, selection, &files, 1);
}

#include "harness/driver/cli/judging.h"

#include "compare/budget.h"
#include "compare/compare.h"
#include "compare/render/render.h"
#include "compare/report/report.h"
#include "results/support/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REASON_LINK " because "

enum format { FORMAT_MARKDOWN, FORMAT_JSON, FORMAT_CSV, FORMAT_JUNIT, FORMAT_SUMMARY, FORMAT_HTML };

static const char *const format_names[] = {"markdown", "json", "csv", "junit",
                                           "summary",  "html", NULL};

struct judging {
    const struct invocation *call;
    struct arena *arena;
    struct compare_options options;
    int format;
    bool no_colour, quiet, is_settled;
    struct result_pairing stored;
    struct name_set merged_accepts;
    const char *markdown_path, *csv_path;
};

struct judging *judging_new(const struct invocation *call)
{
    struct judging *judging = ARENA_NEW(call->arena, struct judging, 1);
    judging->call = call;
    judging->arena = call->arena;
    return judging;
}

static void judge_also(struct judging *judging, const char *metric)
{
    *ARENA_APPEND(judging->arena, judging->options.metrics, judging->options.metric_count) = metric;
}

static bool add_metric(void *field, const char *text, struct error *error)
{
    judge_also(field, text);
    return *text || FAIL(error, "the value is empty");
}

bool judging_has_pairs(const struct judging *judging)
{
    return judging->options.pair_count > 0;
}

void judging_follow(struct judging *judging, const struct result_pairing *stored)
{
    judging->stored = *stored;
}

void judging_set_reference_policy(struct judging *judging, const char *text)
{
    judging->merged_accepts =
        policy_values(judging->arena, text, &(struct cli_option){.name = "accept"});
}

void judging_record(struct judging *judging, struct result *result)
{
    result->pairs = judging->options.pairs;
    result->pair_count = judging->options.pair_count;
}

/* One that is typed on the command line is meant for this very call. */
static void drop_merged_accepts(struct judging *judging)
{
    struct compare_options *options = &judging->options;
    size_t kept = 0;
    for (size_t i = 0; i < options->budget_count; i++) {
        const struct budget budget = options->budgets[i];
        if (budget.reason && budget.origin &&
            name_set_find(&judging->merged_accepts,
                          arena_format(judging->arena, "%s" REASON_LINK "%s", budget.text,
                                       budget.reason)) != NAME_ABSENT)
            *ARENA_APPEND(judging->arena, options->spent_lines, options->spent_line_count) =
                budget.origin;
        else
            options->budgets[kept++] = budget;
    }
    options->budget_count = kept;
}

static void add_default_metrics(struct judging *judging)
{
    if (judging->stored.by_event_time || !judging->stored.by_device_time)
        judge_also(judging, METRIC(GPU_TIME)->name);
    if (judging->stored.by_device_time)
        judge_also(judging, METRIC(DEVICE_TIME)->name);
}

const struct compare_options *judging_settled(struct judging *judging)
{
    struct compare_options *options = &judging->options;
    if (judging->is_settled)
        return options;
    judging->is_settled = true;
    drop_merged_accepts(judging);
    for (const struct named_text *each = judging->call->given.items;
         each < judging->call->given.items + judging->call->given.count; each++)
        options->is_subset |= !strcmp(each->name, "benchmark") || !strcmp(each->name, "axis");
    /* The default stays, unless every budget names another metric. */
    bool names_all = options->budget_count;
    for (size_t i = 0; i < options->budget_count; i++)
        names_all &= options->budgets[i].metric != NULL;
    if (!options->metric_count && !names_all)
        add_default_metrics(judging);
    for (size_t i = 0; i < options->budget_count; i++)
        if (options->budgets[i].metric)
            judge_also(judging, options->budgets[i].metric);
    return options;
}

void judging_narrow(struct judging *judging)
{
    judging->options.is_subset = true;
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

static bool add_any_budget(struct judging *judging, const char *text, const char *reason,
                           struct error *error)
{
    struct budget *budget =
        ARENA_APPEND(judging->arena, judging->options.budgets, judging->options.budget_count);
    bool parsed = budget_parse(judging->arena, text, budget, error);
    budget->reason = reason;
    budget->origin = judging->call->origin;
    return parsed;
}

static bool add_budget(void *field, const char *text, struct error *error)
{
    return add_any_budget(field, text, NULL, error);
}

static bool add_acceptance(void *field, const char *text, struct error *error)
{
    struct judging *judging = field;
    const char *end = strstr(text, REASON_LINK);
    if (!end || !end[strlen(REASON_LINK)])
        return FAIL(error, "'%s' gives no reason; write BUDGET because REASON", text);
    return add_any_budget(judging, arena_text_n(judging->arena, text, (size_t)(end - text)),
                          end + strlen(REASON_LINK), error);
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
    {"fail-above", 0, "PERCENT",
     "fail slower rows; narrow it as in METRIC:10@BENCHMARK@AXIS=VALUES", add_budget, 0},
    {"accept", 0, "TEXT", "a budget over all others: 40@BENCHMARK because REASON", add_acceptance,
     0},
    {"strict", 0, NULL, "also fail unchecked rows, warnings and undecided rows", set_flag,
     FIELD(options.strict)},
    {"allow-missing", 0, NULL, "list rows that are now missing or skipped, without failing",
     set_flag, FIELD(options.allow_missing)},
    {"allow-undecided", 0, NULL, "pass rows that are shown neither under nor over their budgets",
     set_flag, FIELD(options.allow_undecided)},
    {"ignore-devices", 0, NULL, "compare results from different GPU models", set_flag,
     FIELD(options.ignore_devices)},
    {"pair", 0, "REF_NAME=CMP_NAME", "compare differently named benchmarks; may be repeated",
     add_pair, 0},
    {"metric", 0, "NAME", "gpu-time (the default), device-time or any other; may be repeated",
     add_metric, 0},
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
    if (format != FORMAT_MARKDOWN) {
        writers[format](comparison, stream);
        return;
    }
    comparison_write_markdown(comparison, colour, stream);
    comparison_write_next_step(comparison, stream);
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

enum exit_status judge_and_print(struct invocation *call, struct judging *judging,
                                 const struct selection *selection, const struct result_pair *files,
                                 size_t file_count)
{
    struct compare_options options = *judging_settled(judging);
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
    if (comparison->counts[VERDICT_FAIL])
        return STATUS_FAILED_ROWS;
    if (!comparison->open_count || options.allow_undecided)
        return STATUS_OK;
    error_set(call->error, "undecided rows: %zu; --allow-undecided lets them pass",
              comparison->open_count);
    return STATUS_UNABLE;
}

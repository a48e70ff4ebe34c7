#include "harness/driver/cli/judging.h"

#include "compare/budget.h"
#include "compare/compare.h"
#include "compare/report/rerun.h"
#include "harness/driver/cli/printing.h"

#include <string.h>

#define REASON_LINK " because "

struct judging {
    const struct invocation *call;
    struct arena *arena;
    struct compare_options options;
    struct printing printing;
    bool is_resolved, has_reported;
    struct result_pairing stored;
    struct name_set merged_accepts;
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

/* Gives the one that has this text, which is added if it is new. */
static struct name_pair *pair_called(struct judging *judging, const char *text)
{
    struct compare_options *options = &judging->options;
    for (size_t i = 0; i < options->pair_count; i++)
        if (!strcmp(options->pairs[i].text, text))
            return &options->pairs[i];
    struct name_pair *pair = ARENA_APPEND(judging->arena, options->pairs, options->pair_count);
    *pair = (struct name_pair){.text = text, .origin = judging->call->origin};
    return pair;
}

void judging_follow(struct judging *judging, const struct result *stored)
{
    judging->stored = stored->pairing;
    for (size_t i = 0; i < stored->pair_count; i++)
        pair_called(judging, stored->pairs[i])->is_stored = true;
    for (size_t i = 0; i < stored->merged_accept_count; i++)
        name_set_add(judging->arena, &judging->merged_accepts, stored->merged_accepts[i]);
    const bool is_subset = command_chose_rows(stored);
    for (size_t i = 0; i < judging->options.budget_count; i++)
        judging->options.budgets[i].may_match_nothing =
            is_subset && judging->options.budgets[i].origin;
}

void judging_set_reference_policy(struct judging *judging, const char *text)
{
    judging->merged_accepts =
        policy_values(judging->arena, text, &(struct cli_option){.name = "accept"});
}

void judging_record(struct judging *judging, struct result *result)
{
    result->pair_count = judging->options.pair_count;
    result->pairs = ARENA_NEW(judging->arena, const char *, result->pair_count);
    for (size_t i = 0; i < result->pair_count; i++)
        result->pairs[i] = judging->options.pairs[i].text;
    result->merged_accepts = judging->merged_accepts.names;
    result->merged_accept_count = judging->merged_accepts.count;
}

/* Returns how many are kept. An --accept on the command line is always kept. */
static size_t drop_merged_accepts(struct judging *judging, struct budget *budgets, size_t count)
{
    struct compare_options *options = &judging->options;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const struct budget each = budgets[i];
        if (each.reason && each.origin &&
            name_set_find(&judging->merged_accepts,
                          arena_format(judging->arena, "%s" REASON_LINK "%s", each.text,
                                       each.reason)) != NAME_ABSENT)
            *ARENA_APPEND(judging->arena, options->merged_lines, options->merged_line_count) =
                each.origin;
        else
            budgets[kept++] = each;
    }
    return kept;
}

/* A policy is written for the whole suite, so a -b or -a on the command line may leave one of its
 * budgets without rows. The budget must still match if its name lies within the -b, so that the
 * typo in `5@cub.bnech.*` is caught under `-b 'cub.*'`. Filters in the policy itself never count.
 */
static bool filters_may_leave_out(const struct invocation *call, const struct budget *budget)
{
    bool narrowed = false;
    bool within = false;
    for (const struct named_text *each = call->given.items + call->given_by_policy;
         each < call->given.items + call->given.count; each++) {
        if (!strcmp(each->name, "axis"))
            return true;
        if (strcmp(each->name, "benchmark") != 0)
            continue;
        narrowed = true;
        within |= budget->benchmark && whole_name_matches(each->text, budget->benchmark);
    }
    return narrowed && !within;
}

static void add_default_metrics(struct judging *judging)
{
    if (judging->stored.by_event_time || !judging->stored.by_device_time)
        judge_also(judging, METRIC(GPU_TIME)->name);
    if (judging->stored.by_device_time)
        judge_also(judging, METRIC(DEVICE_TIME)->name);
}

struct compare_options *judging_resolve(struct judging *judging)
{
    struct compare_options *options = &judging->options;
    if (judging->is_resolved)
        return options;
    judging->is_resolved = true;
    options->budget_count = drop_merged_accepts(judging, options->budgets, options->budget_count);
    options->removal_count =
        drop_merged_accepts(judging, options->removals, options->removal_count);
    for (size_t i = 0; i < options->budget_count; i++)
        options->budgets[i].may_match_nothing |=
            options->budgets[i].origin &&
            filters_may_leave_out(judging->call, &options->budgets[i]);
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

bool judging_prints_markdown(const struct judging *judging)
{
    return judging->printing.format == FORMAT_MARKDOWN;
}

void judging_set_outputs(struct judging *judging, const char *markdown_path, const char *csv_path,
                         bool quiet)
{
    judging->printing.markdown_path = markdown_path;
    judging->printing.csv_path = csv_path;
    judging->printing.quiet = quiet;
}

static bool add_pair(void *field, const char *text, struct error *error)
{
    pair_called(field, text);
    return strchr(text, '=') || FAIL(error, "'%s' is not REF_NAME=CMP_NAME", text);
}

static bool add_any_budget(struct judging *judging, const char *text, const char *reason,
                           struct error *error)
{
    static const char missing[] = "missing";
    struct compare_options *options = &judging->options;
    const bool is_removal =
        reason && !strncmp(text, missing, strlen(missing)) && strcspn(text, "@") == strlen(missing);
    struct budget *budget =
        is_removal ? ARENA_APPEND(judging->arena, options->removals, options->removal_count)
                   : ARENA_APPEND(judging->arena, options->budgets, options->budget_count);
    /* A removal has a budget's conditions, and no percentage. */
    bool parsed = budget_parse(
        judging->arena,
        is_removal ? arena_format(judging->arena, "0%s", text + strlen(missing)) : text, budget,
        error);
    budget->text = text;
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

#define FIELD(member) offsetof(struct judging, member)

const struct cli_option judging_options[] = {
    {"fail-above", 0, "PERCENT", "fail rows over this budget; or METRIC:10@BENCHMARK@AXIS=VALUES",
     add_budget, 0},
    {"accept", 0, "TEXT", "40@BENCHMARK because REASON, or missing@BENCHMARK because REASON",
     add_acceptance, 0},
    {"strict", 0, NULL, "also fail rows that are undecided or have warnings", set_flag,
     FIELD(options.strict)},
    {"allow-missing", 0, NULL, "list rows that are now missing or skipped, without failing",
     set_flag, FIELD(options.allow_missing)},
    {"allow-undecided", 0, NULL, "let undecided rows pass, where the exit status would be 2",
     set_flag, FIELD(options.allow_undecided)},
    {"ignore-devices", 0, NULL, "compare results from different GPU models", set_flag,
     FIELD(options.ignore_devices)},
    {"pair", 0, "REF_NAME=CMP_NAME", "compare a renamed benchmark; add @AXIS=VALUE for a new axis",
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
    {"format", 0, "FORMAT", "markdown (the default), summary, html, json, csv or junit",
     set_comparison_format, FIELD(printing.format)},
    {"no-color", 0, NULL, "no colour on a terminal either", set_flag, FIELD(printing.no_colour)},
    {0},
};

bool judging_has_reported(const struct judging *judging)
{
    return judging->has_reported;
}

enum exit_status judge_and_print(struct invocation *call, struct judging *judging,
                                 const struct selection *selection, const struct result_pair *files,
                                 size_t file_count)
{
    struct compare_options options = *judging_resolve(judging);
    options.selection = selection;
    if (!printing_check(&judging->printing, &options, call->error))
        return STATUS_UNABLE;
    const struct comparison *comparison =
        compare_results(call->arena, files, file_count, &options, call->error);
    if (!comparison || !print_comparison(&judging->printing, comparison, call->error))
        return STATUS_UNABLE;
    judging->has_reported = true;
    if (comparison->counts[VERDICT_FAIL])
        return STATUS_FAILED_ROWS;
    if (!undecided_rows_block(comparison))
        return STATUS_OK;
    error_set(call->error,
              "%s undecided, so the gate does not pass; measure again, or give --allow-undecided",
              comparison->open_count == 1
                  ? "1 row is"
                  : arena_format(call->arena, "%zu rows are", comparison->open_count));
    return STATUS_UNABLE;
}

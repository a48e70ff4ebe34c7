#include "harness/driver/cli/history.h"

#include "compare/history/findings.h"
#include "compare/history/import.h"
#include "compare/history/order.h"
#include "compare/inputs.h"
#include "compare/report/words.h"
#include "harness/driver/cli/options.h"
#include "harness/driver/project/git.h"
#include "results/text/escape.h"

#include <string.h>

struct history_call {
    struct invocation *call;
    const char *commit, *date;
    struct series_choice choice;
    struct step_rule rule;
    int format;
};

static bool set_format(void *field, const char *text, struct error *error)
{
    static const char *const names[] = {"markdown", "json", "html", NULL};
    return parse_choice(text, names, field, error);
}

static bool add_metric(void *field, const char *text, struct error *error)
{
    struct series_choice *choice = field;
    *ARENA_APPEND(choice->selection->arena, choice->metrics, choice->metric_count) = text;
    return *text || FAIL(error, "the value is empty");
}

#define FIELD(member) offsetof(struct history_call, member)

static const struct cli_option add_options[] = {
    {"commit", 0, "NAME", "a git revision or any name (the result's own)", set_text, FIELD(commit)},
    {"date", 0, "DATE", "as in 2026-12-31 or 2026-12-31T23:00Z (the result's own)", set_text,
     FIELD(date)},
    {0},
};

static const struct cli_option steps_options[] = {
    {"metric", 0, "NAME", "each row's time (the default) or any other; may be repeated", add_metric,
     FIELD(choice)},
    {"min-effect", 0, "PERCENT", "the least change that is a step (1)", set_percent,
     FIELD(rule.min_effect)},
    {"format", 0, "FORMAT", "markdown (the default), json or html", set_format, FIELD(format)},
    {0},
};

const struct cli_option baseline_options[] = {
    {"at", 0, "COMMIT", "compare with this commit's runs", set_text,
     offsetof(struct level_choice, at)},
    {"recent", 0, "COUNT", "or with the level of this many commits (10)", set_count,
     offsetof(struct level_choice, recent)},
    {0},
};

bool load_baseline(const struct invocation *call, struct level_choice choice,
                   struct inputs *inputs)
{
    struct error no_repository;
    if (choice.at && choice.recent)
        return FAIL(call->error, "give --at or --recent, not both");
    if (choice.at)
        revision_resolve(call->arena, NULL, choice.at, &choice.at_hash, &no_repository);
    choice.recent = choice.recent ? choice.recent : 10;
    return inputs_from_store(call->arena, call->operands[0], &choice, call->operands[1], inputs,
                             call->error);
}

static bool settle_run(const struct history_call *options, struct store *store, struct new_run *run)
{
    struct error *error = options->call->error;
    run->commit = options->commit ? options->commit : run->commit;
    run->date = options->date ? options->date : run->date;
    if (!run->commit || !*run->commit)
        return FAIL(error, "it does not name its commit; give --commit NAME");
    if (run->date && !is_date(store, run->date) && !store->failed)
        return FAIL(error, "'%s' is no date like 2026-12-31 or 2026-12-31T23:00Z", run->date);
    return !store->failed;
}

static void place_in_git(struct arena *arena, struct new_run *run)
{
    const struct commit_place place = commit_place(arena, run->commit);
    run->tag = place.is_tag ? run->commit : NULL;
    run->commit = place.hash ? place.hash : run->commit;
    run->ancestors = place.ancestors;
}

static bool add_file(const struct history_call *options, struct adder *adder, const char *path)
{
    struct error *error = options->call->error;
    struct arena arena = {0};
    struct new_runs runs;
    const size_t rows_before = adder->added_rows;
    const size_t known_before = adder->known_runs;
    bool added = load_runs_of_file(&arena, path, &runs, error);
    if (added && runs.is_history && (options->commit || options->date))
        added = FAIL(
            error,
            "%s holds a history with commits and dates of its own; leave out --commit and --date",
            path);
    struct error ignored;
    const bool has_git = git_output(&arena, NULL, WORDS("rev-parse", "--git-dir"), &ignored);
    for (struct new_run *run = runs.items; added && run < runs.items + runs.count; run++) {
        added = settle_run(options, adder->store, run) ||
                (!adder->store->failed && FAIL_WITHIN(error, "%s", path));
        if (added && has_git)
            place_in_git(&arena, run);
        if (added)
            add_run(adder, run);
    }
    arena_free(&arena);
    return added && !adder->store->failed &&
           (adder->added_rows > rows_before || adder->known_runs > known_before ||
            FAIL(error, "%s holds no measured row", path));
}

static bool add(const struct history_call *options)
{
    struct invocation *call = options->call;
    struct store store;
    struct adder adder = {.store = &store};
    if (!store_open(&store, call->arena, call->operands[1], true, call->error))
        return false;
    bool added = true;
    for (size_t i = 2; added && i < call->operand_count; i++) {
        struct listed_files files = {0};
        added = list_results(call->arena, call->operands[i], &files, call->error);
        for (size_t k = 0; added && k < files.count; k++)
            added = add_file(options, &adder, files.paths[k]);
    }
    if (added)
        order_commits(&store);
    if (!store_close(&store, added))
        return false;
    printf("Added %s with %s to %s", counted(call->arena, adder.added_runs, "run"),
           counted(call->arena, adder.added_rows, "row"), escape_terminal(call->arena, store.path));
    printf(adder.known_runs ? "; it had %zu already.\n" : ".\n", adder.known_runs);
    return true;
}

static bool list_steps(const struct history_call *options)
{
    static void (*const writers[])(const struct findings *, FILE *) = {
        findings_write_markdown, findings_write_json, findings_write_html};
    struct invocation *call = options->call;
    struct history history;
    if (!history_open(&history, call->arena, call->operands[1], call->error))
        return false;
    const struct findings findings = find_findings(&history, &options->choice, options->rule);
    if (!history.store.failed)
        writers[options->format](&findings, stdout);
    return store_close(&history.store, true);
}

static bool options_suit(const struct invocation *call, bool adds)
{
    for (size_t i = 0; i < call->given.count; i++) {
        const char *name = call->given.items[i].name;
        if (adds != (!strcmp(name, "commit") || !strcmp(name, "date")))
            return FAIL(call->error, "history %s takes no --%s", call->operands[0], name);
    }
    return true;
}

static enum exit_status run(struct invocation *call)
{
    struct selection selection = {.arena = call->arena};
    struct history_call options = {
        .call = call, .choice.selection = &selection, .rule = default_step_rule};
    const struct option_group groups[] = {{"add", add_options, &options},
                                          {"steps", selection_options, &selection},
                                          {NULL, steps_options, &options},
                                          {0}};
    enum exit_status status = STATUS_UNABLE;
    if (!options_parse(call, groups, &status))
        return status;
    const bool adds = call->operand_count > 2 && !strcmp(call->operands[0], "add");
    if (!adds && (call->operand_count != 2 || strcmp(call->operands[0], "steps") != 0)) {
        error_set(call->error,
                  "expected add STORE RESULT... or steps STORE; see warpmark history --help");
        return STATUS_UNABLE;
    }
    return options_suit(call, adds) && (adds ? add(&options) : list_steps(&options))
               ? STATUS_OK
               : STATUS_UNABLE;
}

const struct command history_command = {"history", "add STORE RESULT... | steps STORE",
                                        "Keep results in a store, and find where they changed.",
                                        run};

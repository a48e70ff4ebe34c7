#include "harness/driver/cli/history.h"

#include "compare/history/date.h"
#include "compare/history/findings.h"
#include "compare/history/follow.h"
#include "compare/history/import.h"
#include "compare/history/order.h"
#include "compare/report/words.h"
#include "harness/driver/bisect/repository.h"
#include "results/text/escape.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RECENT_COMMITS = 10 };

struct history_call {
    struct invocation *call;
    const char *commit, *date, *branch;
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
    {"branch", 0, "NAME", "follow this branch, tag or commit (the one checked out)", set_text,
     FIELD(branch)},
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
    {"recent", 0, "COUNT", "or with the level since the last step, of up to this many commits (10)",
     set_count, offsetof(struct level_choice, recent)},
    {"branch", 0, "NAME", "take that level from this branch (the candidate's own past)", set_text,
     offsetof(struct level_choice, branch)},
    {0},
};

bool load_baseline(const struct invocation *call, struct level_choice choice, struct inputs *inputs)
{
    if (choice.at && (choice.recent || choice.branch))
        return FAIL(call->error, "give --at or --%s, not both",
                    choice.recent ? "recent" : "branch");
    choice.recent = choice.recent ? choice.recent : DEFAULT_RECENT_COMMITS;
    choice.read_git = read_repository;
    return inputs_from_store(call->arena, call->operands[0], &choice, call->operands[1], inputs,
                             call->error);
}

struct adding {
    const struct history_call *options;
    struct store store;
    struct adder adder;
    struct graph graph;
    struct commit_names commit_names;
};

static bool name_run(struct adding *adding, struct arena *arena, struct new_run *run)
{
    const struct history_call *options = adding->options;
    struct error *error = options->call->error;
    const char *commit = options->commit ? options->commit : run->commit;
    const char *date = options->date ? options->date : run->date;
    if (!commit || !*commit)
        return FAIL(error, "it does not name its commit; give --commit NAME");
    if (!options->commit && run->result->uncommitted)
        return FAIL(error,
                    "it measured changes that were not committed; to count it as a run of their "
                    "commit all the same, give --commit %.12s",
                    commit);
    run->commit = stored_commit_name(&adding->commit_names, commit);
    run->date = date ? date_from_text(arena, date, DATE_ORDER_UNKNOWN) : NULL;
    return !date || run->date ||
           FAIL(error, "'%s' is no date like 2026-12-31 or 2026-12-31T23:00Z", date);
}

static void tell_what_was_left_out(struct arena *arena, const struct new_runs *runs,
                                   const char *path)
{
    path = escape_terminal(arena, path);
    if (runs->remarks.count)
        fprintf(stderr, "note: %s: these columns hold text, and are no series: %s\n", path,
                escape_terminal(arena, name_set_list(arena, &runs->remarks)));
    if (runs->gap_count)
        fprintf(stderr, "note: %s: left out %s with no number, the first being %s\n", path,
                counted(arena, runs->gap_count, "value"), escape_terminal(arena, runs->first_gap));
}

static bool add_file(struct adding *adding, const char *path)
{
    const struct history_call *options = adding->options;
    struct adder *adder = &adding->adder;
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
    for (struct new_run *run = runs.items; added && run < runs.items + runs.count; run++) {
        added = name_run(adding, &arena, run) || FAIL_WITHIN(error, "%s", path);
        if (added)
            add_run(adder, run);
        added = added && !adding->store.failed;
    }
    if (added)
        tell_what_was_left_out(&arena, &runs, path);
    if (runs.url && !adding->graph.url)
        adding->graph.url = web_address(adding->graph.arena, runs.url);
    arena_free(&arena);
    return added && (adder->added_rows > rows_before || adder->known_runs > known_before ||
                     FAIL(error, "%s holds no measured row", path));
}

/* All stored commits are looked up, since earlier runs may have been added away from git. */
static void place_commits(struct adding *adding)
{
    struct store *store = &adding->store;
    struct name_set stored = {0};
    sqlite3_stmt *query = store_query(store, "SELECT name FROM commits ORDER BY id", "");
    while (store_next(store, query))
        name_set_add(store->arena, &stored, column_text(store->arena, query, 0));
    read_repository(&adding->graph, &stored, NULL);
    graph_save(store, &adding->graph);
    order_commits(store, &adding->graph);
}

static bool add(const struct history_call *options)
{
    struct invocation *call = options->call;
    struct adding adding = {
        .options = options, .adder.store = &adding.store, .commit_names.arena = call->arena};
    const struct adder *adder = &adding.adder;
    if (!store_open(&adding.store, call->arena, call->operands[1], true, call->error))
        return false;
    adding.graph = graph_load(&adding.store);
    bool added = true;
    for (size_t i = 2; added && i < call->operand_count; i++) {
        struct listed_files files = {0};
        added = list_results(call->arena, call->operands[i], &files, call->error);
        for (size_t k = 0; added && k < files.count; k++)
            added = add_file(&adding, files.paths[k]);
    }
    if (added)
        place_commits(&adding);
    if (!store_close(&adding.store, added))
        return false;
    printf("Added %s with %s to %s", counted(call->arena, adder->added_runs, "run"),
           counted(call->arena, adder->added_rows, "row"),
           escape_terminal(call->arena, adding.store.path));
    printf(adder->known_runs ? "; it had %zu already.\n" : ".\n", adder->known_runs);
    return true;
}

static void write_steps(const struct history_call *options, struct history *history, FILE *stream)
{
    static void (*const writers[])(const struct findings *, FILE *) = {
        findings_write_markdown, findings_write_json, findings_write_html};
    const char *tip = history_locate(history, read_repository, options->branch);
    if (options->branch && !tip)
        store_fail(&history->store, "it knows no branch %s", options->branch);
    history_follow(history, tip, options->branch);
    if (!history->run_count)
        store_fail(&history->store, "it has no run along %s; --branch follows another",
                   history->line);
    const struct findings findings = find_findings(history, &options->choice, options->rule);
    if (!history->store.failed)
        writers[options->format](&findings, stream);
}

/* The text waits in memory until the store is closed. Otherwise a pager that stops reading would
 * hold up every job that adds a run. */
static bool list_steps(const struct history_call *options)
{
    struct invocation *call = options->call;
    struct history history;
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (!memory)
        return FAIL(call->error, "%s", strerror(errno));
    bool listed = history_open(&history, call->arena, call->operands[1], call->error);
    if (listed) {
        write_steps(options, &history, memory);
        listed = store_close(&history.store, true);
    }
    listed = (fclose(memory) == 0 || FAIL(call->error, "%s", strerror(errno))) && listed;
    if (listed)
        fwrite(text, 1, length, stdout);
    free(text);
    return listed;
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

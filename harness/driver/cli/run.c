#include "harness/driver/policy/run.h"
#include "harness/driver/cli/listing.h"
#include "harness/driver/code/hash.h"
#include "harness/driver/loop/record.h"
#include "harness/driver/process/tool.h"
#include "results/write.h"

#include <string.h>

/* Even a quiet run names its first error. */
static enum exit_status report_errors(struct invocation *call, const struct result *result)
{
    size_t errors = 0;
    for (size_t b = 0; b < result->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &result->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count; r++) {
            const struct result_row *row = &benchmark->rows[r];
            if (row->state == ROW_ERROR && !errors++)
                error_set(call->error, "%s %s: %s", benchmark_full_name(call->arena, benchmark),
                          row_label(call->arena, row), row->reason);
        }
    }
    if (errors)
        error_add_context(call->error, "%zu error row%s", errors,
                          errors == 1 ? "" : "s, the first");
    return errors ? STATUS_FAILED_ROWS : STATUS_OK;
}

static const struct plan_row *row_to_visit(void *plan, const struct request *request)
{
    return &((struct plan *)plan)->rows[request->row];
}

static const struct plan_row *row_itself(const void *row)
{
    return row;
}

/* A suite's main removes its own options from the command line and passes the rest on. Its own
 * options may change what is measured, so shards and resumed runs must agree on them. */
static uint64_t hash_suite_options(const struct invocation *call, const struct measuring *measuring)
{
    enum { FIRST_OPTION = 3 }; /* after "warpmark run SUITE" */
    const char *const *word = measuring->suite_words + 1;
    uint64_t hash = 0;
    for (int i = FIRST_OPTION; i < call->argc; i++) {
        const char *const *same = word;
        while (*same && strcmp(*same, call->argv[i]) != 0)
            same++;
        for (; *same && word <= same; word++)
            hash = word < same ? hash_text(hash, *word) : hash;
    }
    for (; *word; word++)
        hash = hash_text(hash, *word);
    return hash;
}

static enum exit_status run_plan(struct invocation *call, struct measuring *measuring,
                                 const struct outputs *outputs, struct plan *plan)
{
    struct loop *loop = measuring->loop;
    const uint64_t hash = measuring->suite_words ? hash_suite_options(call, measuring) : 0;
    if (!measuring_keep_shard(measuring, measuring_hash(measuring, plan, hash), plan->rows,
                              sizeof *plan->rows, &plan->row_count, row_itself, call->error) ||
        !outputs_begin(outputs, measuring, call->error))
        return STATUS_UNABLE;

    struct tally *tallies = ARENA_NEW(call->arena, struct tally, plan->row_count);
    struct policy_row *rows = ARENA_NEW(call->arena, struct policy_row, plan->row_count);
    for (size_t i = 0; i < plan->row_count; i++)
        rows[i] = loop_policy_row(loop, &plan->rows[i]);
    const struct workload workload = {.policy = run_policy(call->arena, rows, plan->row_count),
                                      .row = row_to_visit,
                                      .context = plan,
                                      .tallies = {tallies}};
    bool complete = loop_run(loop, &workload, call->error);
    loop_end(loop);
    struct record record = record_start(loop, "this run",
                                        measuring->suite_words ? measuring->suite_words
                                                               : (const char *const *)call->argv);
    struct result *result = record.result;
    if (measuring->shard.count)
        result->shard = measuring->shard;
    for (size_t i = 0; i < plan->row_count; i++)
        if (tally_is_complete(&tallies[i]))
            record_row(&record, &plan->rows[i], &tallies[i]);
    record_commit(call->arena, result, ".");

    complete = complete && outputs_save(outputs, result, call->error);
    outputs_end(outputs, loop, complete, call->error);
    if (!loop->progress.quiet && !outputs_use_stdout(outputs) && result->benchmark_count)
        result_write_markdown(result, stdout);
    if (!complete)
        return interrupted() ? STATUS_INTERRUPTED : STATUS_UNABLE;
    return report_errors(call, result);
}

/* NVBench's callers may pass it. */
static const struct cli_option ignored_options[] = {{"color", 0, NULL, NULL, set_flag, 0}, {0}};
static const struct cli_option axis_help_options[] = {
    {"help-axes", 0, NULL, "explain the forms of -a", set_flag, 0},
    {"help-axis", 0, NULL, NULL, set_flag, 0},
    {0},
};

static enum exit_status run_with(struct invocation *call, struct measuring *measuring)
{
    struct outputs outputs = {0};
    struct listing listing = {0};
    bool explains_axes = false;
    const struct option_group groups[] = {
        {"Rows", selection_options, &measuring->selection},
        {NULL, axis_help_options, &explains_axes},
        {NULL, device_options, measuring},
        {NULL, shard_options, measuring},
        {"Output", output_options, &outputs},
        {NULL, listing_options, &listing},
        {NULL, ignored_options, NULL},
        {"Running", loop_options, measuring->loop},
        {"Sampling", sampling_options, NULL},
        {NULL, profile_options, NULL},
        {"Stopping", stopping_options, NULL},
        {0},
    };
    enum exit_status status = STATUS_UNABLE;
    const bool parsed = options_parse(call, groups, &status);
    if (parsed && explains_axes)
        return fputs(axis_help, stdout) < 0 ? STATUS_UNABLE : STATUS_OK;
    if (listing.tables || listing.json_benchmarks || listing.json_devices)
        return parsed && listing_print(call, measuring, &(struct outputs){0}, listing) ? STATUS_OK
                                                                                       : status;
    if (status == STATUS_OK)
        return status;

    struct plan plan;
    if (outputs_claim(&outputs, call->arena, call->error) && measuring_plan(call, measuring, &plan))
        status = run_plan(call, measuring, &outputs, &plan);
    outputs_mention_earlier(&outputs, call->arena, call->error);
    return status;
}

static enum exit_status run(struct invocation *call)
{
    struct measuring measuring = measuring_defaults(call->arena);
    enum exit_status status = run_with(call, &measuring);
    loop_end(measuring.loop);
    return status;
}

/* warpmark_suite.h has the command line. */
static enum exit_status run_for_suite(struct invocation *call)
{
    enum { PATH = 2, COUNT, FIRST_WORD };
    int64_t count = 0;
    if (call->argc <= COUNT || !parse_integer(call->argv[COUNT], &count) || count < 1 ||
        count > call->argc - FIRST_WORD) {
        error_set(call->error,
                  "this command is for executables built with warpmark's NVBench headers");
        return STATUS_UNABLE;
    }
    const char **words = ARENA_NEW(call->arena, const char *, (size_t)count + 1);
    memcpy(words, call->argv + FIRST_WORD, (size_t)count * sizeof *words);
    const char *const *options = (const char *const *)call->argv + FIRST_WORD + count;
    if (*options && !strcmp(*options, "--version"))
        return puts("warpmark " WARPMARK_VERSION) < 0 ? STATUS_UNABLE : STATUS_OK;

    struct invocation as_run = *call;
    as_run.command = &run_command;
    as_run.argv =
        (char **)words_join(call->arena, WORDS("warpmark", "run", call->argv[PATH]), options);
    as_run.argc = call->argc - (int)count - 1;
    struct measuring measuring = measuring_defaults(call->arena);
    measuring.suite_words = words;
    enum exit_status status = run_with(&as_run, &measuring);
    loop_end(measuring.loop);
    return status;
}

const struct command run_command = {"run", "[PROGRAM|FOLDER]...", "Check and time benchmarks.",
                                    run};
const struct command nvbench_command = {"nvbench", "", NULL, run_for_suite};

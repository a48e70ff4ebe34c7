#include "harness/driver/project/compile_time.h"

#include "harness/driver/cli/outputs.h"
#include "harness/driver/loop/record.h"
#include "results/write.h"

/* The fewest samples for which a noise is reported. */
enum { DEFAULT_REPEATS = 5 };

struct compilation {
    struct selection selection;
    uint64_t repeats;
    struct outputs outputs;
    bool quiet;
};

static bool add_benchmark(void *selection, const char *text, struct error *error)
{
    (void)error;
    selection_add_benchmark(selection, text);
    return true;
}

static const struct cli_option options[] = {
    {"benchmark", 'b', "NAME", "a benchmark, by name or glob; may be repeated", add_benchmark,
     offsetof(struct compilation, selection)},
    {"repeats", 0, "N", "compilations of each benchmark (5)", set_count,
     offsetof(struct compilation, repeats)},
    {"json", 0, "FILE", "write the result as JSON; FILE may be stdout", set_text,
     offsetof(struct compilation, outputs.paths[OUTPUT_JSON])},
    {"quiet", 'q', NULL, "print no table", set_flag, offsetof(struct compilation, quiet)},
    {0},
};

static bool measure(struct invocation *call, const struct compilation *request)
{
    if (call->operand_count > 1)
        return FAIL(call->error, "compile-time takes one build folder");
    const char *folder = call->operand_count ? call->operands[0] : "build";
    struct benchmark_targets targets;
    if (!targets_find(call->arena, folder, &request->selection, true, &targets, call->error))
        return false;

    struct loop *loop = loop_new(call->arena);
    loop->progress.quiet = request->quiet;
    struct record record = record_start(loop, "this run", (const char *const *)call->argv);
    struct result *result = record.result;
    result->cache_mode = result->seed = NULL;
    result->min_samples = request->repeats;
    bool measured =
        compile_time_measure(loop, folder, &targets, request->repeats, &record, call->error);
    loop_end(loop);
    if (!measured)
        return false;
    if (!request->quiet && !outputs_use_stdout(&request->outputs))
        result_write_markdown(result, stdout);
    return outputs_save_json(&request->outputs, result, call->error);
}

static enum exit_status run(struct invocation *call)
{
    struct compilation request = {.selection = {.arena = call->arena}, .repeats = DEFAULT_REPEATS};
    const struct option_group groups[] = {{"Options", options, &request}, {0}};
    enum exit_status status = STATUS_UNABLE;
    if (!outputs_parse_and_claim(call, groups, &request.outputs, &status))
        return status;
    bool measured = measure(call, &request);
    if (measured)
        outputs_drop_earlier(&request.outputs, call->arena);
    else
        outputs_mention_earlier(&request.outputs, call->arena, call->error);
    return measured ? STATUS_OK : STATUS_UNABLE;
}

const struct command compile_time_command = {
    "compile-time", "[BUILD_FOLDER]", "Record the compile time and size of benchmarks.", run};

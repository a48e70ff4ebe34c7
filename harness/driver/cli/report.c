#include "compare/report/lineup/lineup.h"
#include "harness/driver/cli/options.h"
#include "results/read.h"

static const char *const format_names[] = {"markdown", "csv", "html", NULL};
static void (*const writers[])(const struct lineup *, FILE *) = {
    lineup_write_markdown, lineup_write_csv, lineup_write_html};

struct sources {
    struct lineup_source *items;
    size_t count;
};

static bool set_format(void *field, const char *text, struct error *error)
{
    return parse_choice(text, format_names, field, error);
}

static const struct cli_option format_options[] = {
    {"format", 0, "FORMAT", "markdown (the default), csv or html", set_format, 0},
    {0},
};

static const struct cli_option column_options[] = {
    {"by", 0, "AXIS", "give each value of this axis a column, such as provider", set_text, 0},
    {0},
};

static bool add_file(struct arena *arena, const char *path, struct sources *sources,
                     struct error *error)
{
    const struct result *result = result_load(arena, path, error);
    if (!result)
        return false;
    if (result->reference)
        *ARENA_APPEND(arena, sources->items, sources->count) =
            (struct lineup_source){result->reference, arena_format(arena, "Ref in %s", path), NULL};
    *ARENA_APPEND(arena, sources->items, sources->count) = (struct lineup_source){
        result, result->reference ? arena_format(arena, "Cmp in %s", path) : path, NULL};
    return result->benchmark_count || FAIL(error, "%s holds no benchmarks", path);
}

static enum exit_status run(struct invocation *call)
{
    struct selection selection = {.arena = call->arena};
    int format = 0;
    const char *by_axis = NULL;
    const struct option_group groups[] = {{"Rows", selection_options, &selection},
                                          {"Output", format_options, &format},
                                          {NULL, column_options, &by_axis},
                                          {0}};
    enum exit_status status = STATUS_UNABLE;
    if (!options_parse(call, groups, &status))
        return status;
    if (!call->operand_count) {
        error_set(call->error, "expected a result file; see warpmark report --help");
        return STATUS_UNABLE;
    }
    struct sources sources = {0};
    struct lineup lineup;
    for (size_t i = 0; i < call->operand_count; i++)
        if (!add_file(call->arena, call->operands[i], &sources, call->error))
            return STATUS_UNABLE;
    if (!line_up(call->arena, sources.items, sources.count, &selection, by_axis, &lineup,
                 call->error))
        return STATUS_UNABLE;
    writers[format](&lineup, stdout);
    return STATUS_OK;
}

const struct command report_command = {
    "report", "FILE...", "Show every implementation of each algorithm side by side.", run};

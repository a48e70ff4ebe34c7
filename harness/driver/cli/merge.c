#include "harness/driver/shard/merge.h"

#include "harness/driver/cli/outputs.h"
#include "results/read.h"

#include <sys/stat.h>

static const struct cli_option options[] = {
    {"json", 0, "FILE", "write the whole result as JSON; FILE may be stdout", set_text,
     offsetof(struct outputs, paths[OUTPUT_JSON])},
    {"jsonbin", 0, "FILE", "the same, with the shards' samples in files beside it", set_text,
     offsetof(struct outputs, paths[OUTPUT_JSONBIN])},
    {0},
};

static bool same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return other && stat(one, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_operands(struct invocation *call, const struct outputs *outputs,
                           struct error *error)
{
    const char *json = outputs->paths[OUTPUT_JSON];
    const char *jsonbin = outputs->paths[OUTPUT_JSONBIN];
    for (size_t i = 0; i < call->operand_count; i++)
        if (same_file(call->operands[i], json) || same_file(call->operands[i], jsonbin))
            return FAIL(error, "%s is both a shard and the output", call->operands[i]);
    return json || jsonbin || FAIL(error, "merge needs --json FILE");
}

static bool merge_files(struct invocation *call, const struct outputs *outputs)
{
    if (!call->operand_count)
        return FAIL(call->error, "merge needs the shards' files");
    const struct result **shards =
        ARENA_NEW(call->arena, const struct result *, call->operand_count);
    for (size_t i = 0; i < call->operand_count; i++) {
        shards[i] = result_load(call->arena, call->operands[i], call->error);
        if (!shards[i])
            return false;
    }
    struct result *merged = shards_merge(call->arena, shards, call->operand_count, call->error);
    return merged && outputs_save_json(outputs, merged, call->error);
}

static enum exit_status run(struct invocation *call)
{
    struct outputs outputs = {0};
    const struct option_group groups[] = {{"Output", options, &outputs}, {0}};
    enum exit_status status = STATUS_UNABLE;
    struct error later;
    bool parsed = options_parse(call, groups, &status);
    if (status == STATUS_OK || !check_operands(call, &outputs, parsed ? call->error : &later) ||
        !outputs_claim(&outputs, call->arena, call->error))
        return status;
    bool merged = merge_files(call, &outputs);
    if (merged)
        outputs_drop_earlier(&outputs, call->arena);
    else
        outputs_mention_earlier(&outputs, call->arena, call->error);
    return merged ? STATUS_OK : STATUS_UNABLE;
}

const struct command merge_command = {"merge", "SHARD.json...",
                                      "Join the shards of a run or an ab run.", run};

#include "harness/shard/merge.h"

#include "harness/cli/options.h"
#include "results/read.h"
#include "results/write.h"

struct request {
    const char *json, *jsonbin;
};

static const struct cli_option options[] = {
    {"json", 0, "FILE", "write the whole result as JSON; FILE may be stdout", set_text,
     offsetof(struct request, json)},
    {"jsonbin", 0, "FILE", "the same, with the shards' samples in files beside it", set_text,
     offsetof(struct request, jsonbin)},
    {0},
};

static bool merge_files(struct invocation *call, const struct request *request)
{
    if (!call->operand_count || (!request->json && !request->jsonbin))
        return FAIL(call->error, "merge needs the shards' files, and --json FILE");
    const struct result **shards =
        ARENA_NEW(call->arena, const struct result *, call->operand_count);
    for (size_t i = 0; i < call->operand_count; i++) {
        shards[i] = result_load(call->arena, call->operands[i], call->error);
        if (!shards[i])
            return false;
    }
    struct result *merged = shards_merge(call->arena, shards, call->operand_count, call->error);
    return merged &&
           (!request->json || result_save_json(merged, request->json, false, call->error)) &&
           (!request->jsonbin || result_save_json(merged, request->jsonbin, true, call->error));
}

static enum exit_status run(struct invocation *call)
{
    struct request request = {0};
    const struct option_group groups[] = {{"Output", options, &request}, {0}};
    enum exit_status status = STATUS_UNABLE;
    if (!options_parse(call, groups, &status))
        return status;
    return merge_files(call, &request) ? STATUS_OK : STATUS_UNABLE;
}

const struct command merge_command = {"merge", "SHARD.json...",
                                      "Join the shards of a run or an ab run.", run};

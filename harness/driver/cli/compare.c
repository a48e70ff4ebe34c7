#include "compare/history/store.h"
#include "harness/driver/cli/ab.h"
#include "harness/driver/cli/history.h"

static bool load_operands(const struct invocation *call, struct judging *judging,
                          struct level_choice level, struct inputs *inputs)
{
    char **paths = call->operands;
    if (call->operand_count && is_database(paths[call->operand_count - 1]))
        return FAIL(call->error, "%s is a history store, which can only be REF; give CMP after it",
                    paths[call->operand_count - 1]);
    if (call->operand_count == 2 && is_database(paths[0]))
        return load_baseline(call, level, inputs);
    if (level.at || level.recent || level.branch)
        return FAIL(call->error,
                    "--at, --recent and --branch need a history store as REF, and a CMP");
    if (call->operand_count == 1)
        return inputs_from_one(call->arena, paths[0], judging_has_pairs(judging), inputs,
                               call->error);
    if (call->operand_count == 2)
        return inputs_from_two(call->arena, paths[0], paths[1], inputs, call->error);
    return FAIL(call->error, "expected REF and CMP, or one file that holds both; see warpmark "
                             "compare --help");
}

static enum exit_status run(struct invocation *call)
{
    struct selection selection = {.arena = call->arena};
    struct judging *judging = judging_new(call);
    struct level_choice level = {0};
    const struct option_group groups[] = {
        {"Rows", selection_options, &selection},
        {"Judging", config_options, NULL},
        {NULL, judging_options, judging},
        {"Where REF is a history store", baseline_options, &level},
        OTHER_JUDGES_OPTION_GROUPS,
        {0}};
    enum exit_status status = STATUS_UNABLE;
    struct inputs inputs = {0};
    if (!options_parse(call, groups, &status))
        return status;
    if (!load_operands(call, judging, level, &inputs))
        return STATUS_UNABLE;
    if (files_are_paired(inputs.files))
        judging_follow(judging, inputs.files->cmp);
    return judge_and_print(call, judging, &selection, inputs.files, inputs.count);
}

const struct command compare_command = {
    "compare", "REF [CMP]", "Compare two results or folders of them, and fail on regressions.",
    run};

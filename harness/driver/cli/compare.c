#include "compare/inputs.h"
#include "harness/driver/cli/ab.h"

static bool load_operands(const struct invocation *call, struct judging *judging,
                          struct inputs *inputs)
{
    char **paths = call->operands;
    size_t pair_count = judging_settled(judging)->pair_count;
    if (call->operand_count == 1)
        return inputs_from_one(call->arena, paths[0], pair_count > 0, inputs, call->error);
    if (call->operand_count == 2)
        return inputs_from_two(call->arena, paths[0], paths[1], inputs, call->error);
    return FAIL(call->error, "expected REF and CMP, or one file that holds both; see warpmark "
                             "compare --help");
}

static enum exit_status run(struct invocation *call)
{
    struct selection selection = {.arena = call->arena};
    struct judging *judging = judging_new(call);
    const struct option_group groups[] = {{"Rows", selection_options, &selection},
                                          {"Judging", config_options, NULL},
                                          {NULL, judging_options, judging},
                                          OTHER_JUDGES_OPTION_GROUPS,
                                          {0}};
    enum exit_status status = STATUS_UNABLE;
    struct inputs inputs = {0};
    if (!options_parse(call, groups, &status))
        return status;
    if (!load_operands(call, judging, &inputs))
        return STATUS_UNABLE;
    return judge_and_print(call, judging, &selection, inputs.files, inputs.count);
}

const struct command compare_command = {
    "compare", "REF [CMP]", "Compare two results or folders of them, and fail on regressions.",
    run};

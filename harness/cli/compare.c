#include "harness/cli/command.h"

static enum exit_status run(struct invocation *call)
{
    error_set(call->error, "this command is not written yet");
    return STATUS_UNABLE;
}

const struct command compare_command = {"compare", "", NULL, run};

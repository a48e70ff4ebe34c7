#include "harness/driver/cli/command.h"

static enum exit_status run(struct invocation *call)
{
    error_set(call->error, "changed is not available yet");
    return STATUS_UNABLE;
}

const struct command changed_command = {"changed", "REF CMP", NULL, run};

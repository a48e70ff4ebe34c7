#include "harness/driver/cli/command.h"

static enum exit_status run(struct invocation *call)
{
    error_set(call->error, "history is not available yet");
    return STATUS_UNABLE;
}

const struct command history_command = {"history", "add|steps|page STORE ...", NULL, run};

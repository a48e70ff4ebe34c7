#include "harness/driver/cli/command.h"

static enum exit_status run(struct invocation *call)
{
    error_set(call->error, "cache is not available yet");
    return STATUS_UNABLE;
}

const struct command cache_command = {"cache", "", NULL, run};

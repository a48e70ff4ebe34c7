#include "harness/driver/cli/command.h"

static enum exit_status run(struct invocation *call)
{
    error_set(call->error, "bisect is not available yet");
    return STATUS_UNABLE;
}

const struct command bisect_command = {"bisect", "GOOD BAD", NULL, run};

#include "harness/driver/cli/command.h"

#include "harness/driver/loop/channel.h"
#include "harness/driver/loop/serve.h"

#include <fcntl.h>
#include <sys/prctl.h>

static enum exit_status run(struct invocation *call)
{
    /* A module's own children must not keep the channel open after a crash. */
    if (fcntl(WORKER_CHANNEL, F_SETFD, FD_CLOEXEC) != 0) {
        error_set(call->error, "workers are started by warpmark itself");
        return STATUS_UNABLE;
    }
    prctl(PR_SET_NAME, "warpmark-worker");
    serve_jobs(call->arena, WORKER_CHANNEL);
    return STATUS_OK;
}

const struct command worker_command = {"worker", "", NULL, run};

#include "harness/driver/cli/command.h"
#include "harness/driver/process/locations.h"
#include "harness/worker/module/loader.h"

#include <sys/prctl.h>

/* This is the only place where the driver's executable calls into a worker's code. */
static enum exit_status run(struct invocation *call)
{
    prctl(PR_SET_NAME, "warpmark-worker");
    if (serve(module_loader(call->arena, call->argv[2]), cuda_backend_path(call->arena)))
        return STATUS_OK;
    error_set(call->error, "workers are started by warpmark itself");
    return STATUS_UNABLE;
}

const struct command worker_command = {"worker", "", NULL, run};

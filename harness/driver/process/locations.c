#include "harness/driver/process/locations.h"

#include "harness/protocol/channel.h"

#include <libgen.h>
#include <limits.h>
#include <unistd.h>

static const char *locate(struct arena *arena, const char *in_build, const char *installed)
{
    char program[PATH_MAX] = {0};
    const char *folder =
        readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? dirname(program) : ".";
    bool is_build = access(arena_format(arena, "%s/harness/worker/device", folder), F_OK) == 0;
    return is_build ? arena_format(arena, "%s/%s", folder, in_build)
                    : arena_format(arena, "%s/" WARPMARK_MODULE_DIR "%s", folder, installed);
}

const char *own_benchmarks_folder(struct arena *arena)
{
    return locate(arena, "algorithms", "");
}

const char *worker_library_path(struct arena *arena)
{
    return locate(arena, "harness/" WORKER_LIBRARY, "/" WORKER_LIBRARY);
}

const char *cuda_backend_path(struct arena *arena)
{
    return locate(arena, "harness/worker/device/warpmark-cuda.so", "/warpmark-cuda.so");
}

const char *python_start_path(struct arena *arena)
{
    return locate(arena, "harness/python/start.py", "/python/start.py");
}

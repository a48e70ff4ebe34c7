/* A suite as a worker's program: the entry of the library that the suite's executable loads. */
#include "harness/protocol/channel.h"
#include "harness/worker/suite/row.h"

#include <stdio.h>
#include <stdlib.h>

struct suite_loader {
    struct loader loader;
    const wm_suite *suite;
};

static bool load(struct loader *loader, struct error *error)
{
    const wm_suite *suite = ((struct suite_loader *)loader)->suite;
    if (suite->abi_version != WM_ABI_VERSION)
        return FAIL(error, "built for another release of warpmark; rebuild it with this "
                           "release's NVBench front end");
    return !suite->failure || FAIL(error, "%s", suite->failure);
}

static struct axis_description describe_axis(const wm_suite_axis *axis)
{
    return (struct axis_description){.name = axis->name,
                                     .follows = axis->follows,
                                     .kind = axis->kind,
                                     .count = axis->count,
                                     .values = (const char **)axis->values,
                                     .descriptions = (const char **)axis->descriptions,
                                     .described = axis->descriptions ? axis->count : 0};
}

static bool describe(struct loader *loader, struct arena *arena, struct description *description,
                     struct error *error)
{
    (void)error;
    const wm_suite *suite = ((struct suite_loader *)loader)->suite;
    description->compiler = suite->compiler;
    description->cccl_version = suite->cccl_version;
    description->build_type = suite->build_type;
    description->build_flags = suite->build_flags;
    for (const char *const *file = suite->files; file && *file; file++)
        *ARENA_APPEND(arena, description->libraries, description->library_count) = *file;
    if (suite->files)
        loader->own_libraries = SIZE_MAX;
    for (size_t b = 0; b < suite->benchmark_count; b++) {
        const wm_suite_benchmark *source = suite->benchmarks[b];
        struct benchmark_description *benchmark =
            ARENA_APPEND(arena, description->benchmarks, description->benchmark_count);
        benchmark->name = source->name;
        benchmark->flags = source->on_host ? WM_ON_HOST : 0;
        for (size_t a = 0; a < source->axis_count; a++)
            *ARENA_APPEND(arena, benchmark->axes, benchmark->axis_count) =
                describe_axis(source->axes[a]);
    }
    return true;
}

static void visit_row(struct loader *loader, struct device *device, const struct request *request,
                      struct visit *visit)
{
    suite_visit_row(((struct suite_loader *)loader)->suite, device, request, visit);
}

__attribute__((visibility("default"))) wm_suite_server warpmark_serve_suite;

int warpmark_serve_suite(const wm_suite *suite)
{
    struct suite_loader own = {{load, describe, visit_row, 0}, suite};
    const char *backend = getenv(BACKEND_VARIABLE);
    if (backend && serve(&own.loader, backend))
        return EXIT_SUCCESS;
    fputs("warpmark: " WM_SUITE_WORKER " is set, but warpmark did not start this process\n",
          stderr);
    return EXIT_FAILURE;
}

#include "harness/driver/project/compile_time.h"

#include "harness/driver/loop/record.h"
#include "harness/driver/project/process.h"
#include "harness/worker/device/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool time_compilation(struct arena *arena, const char *folder,
                             const struct benchmark_target *target, struct series *times,
                             struct error *error)
{
    if (!target->object_count)
        return FAIL(error, "no object file is named after it, so there is nothing to time");
    for (size_t i = 0; i < target->object_count; i++) {
        const char *path = arena_format(arena, "%s/%s", folder, target->objects[i]);
        if (unlink(path) != 0)
            return FAIL(error, "cannot remove %s: %s", path, strerror(errno));
    }
    const char *const *ninja = WORDS("ninja", "-C", folder, "-j1", "--");
    double start = monotonic_seconds();
    if (!process_output(arena, words_join(arena, ninja, target->objects), error))
        return false;
    series_add(arena, times, monotonic_seconds() - start);
    return true;
}

static bool add_size(const char *path, struct figure *figure, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    figure->value += (double)status.st_size;
    return true;
}

static bool record_target(const struct campaign *campaign, const char *folder,
                          const struct benchmark_target *target, struct series times,
                          struct result *result, struct error *error)
{
    /* The axis keeps these rows from ever pairing with the benchmark's run times. */
    static struct axis_value step = {.name = "Step", .type = AXIS_STRING, .text = "compile"};
    struct arena *arena = campaign->arena;
    struct module module = {.name = target->name,
                            .path = arena_format(arena, "%s/%s", folder, target->module)};
    struct figure *sizes = ARENA_NEW(arena, struct figure, 2);
    sizes[0].name = "Object bytes";
    sizes[1].name = "Module bytes";
    for (size_t i = 0; i < target->object_count; i++)
        if (!add_size(arena_format(arena, "%s/%s", folder, target->objects[i]), &sizes[0], error))
            return false;
    if (!add_size(module.path, &sizes[1], error) || !module_inspect(arena, &module, error))
        return false;

    struct plan_benchmark benchmark = {.module = &module, .name = target->name};
    struct plan_row row = {
        .benchmark = &benchmark, .device = NO_DEVICE, .axes = &step, .axis_count = 1};
    struct outcome outcome = {.walltime = NAN, .bytes_moved = NAN};
    struct side_outcome side = {
        .times = times, .scratch_bytes = NAN, .figures = sizes, .figure_count = 2};
    record_row(campaign, result, &row, &outcome, &side);
    return true;
}

bool compile_time_measure(struct campaign *campaign, const char *build_folder,
                          const struct benchmark_targets *targets, uint64_t repeats,
                          struct result *result, struct error *error)
{
    struct arena *arena = campaign->arena;
    struct series *times = ARENA_NEW(arena, struct series, targets->count);
    if (!targets_build(arena, build_folder, targets, error))
        return false;

    setenv("CCACHE_DISABLE", "1", 1);
    setenv("SCCACHE_RECACHE", "1", 1);
    /* Round by round, so that a busy minute does not fall on one benchmark. */
    for (uint64_t round = 1; round <= repeats; round++) {
        for (size_t i = 0; i < targets->count; i++) {
            const struct benchmark_target *target = &targets->items[i];
            campaign_progress(campaign, "[%" PRIu64 "/%" PRIu64 "] %s", round, repeats,
                              target->name);
            if (!time_compilation(arena, build_folder, target, &times[i], error))
                return FAIL_WITHIN(error, "%s", target->name);
        }
    }
    campaign_end(campaign);

    bool recorded = targets_build(arena, build_folder, targets, error);
    for (size_t i = 0; recorded && i < targets->count; i++)
        recorded =
            record_target(campaign, build_folder, &targets->items[i], times[i], result, error);
    return recorded;
}

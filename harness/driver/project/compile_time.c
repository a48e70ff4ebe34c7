#include "harness/driver/project/compile_time.h"

#include "harness/driver/process/tool.h"
#include "harness/protocol/clock.h"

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
    if (!tool_output(arena, words_join(arena, ninja, target->objects), error))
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

static bool record_target(const char *folder, const struct benchmark_target *target,
                          struct series times, struct record *record, struct error *error)
{
    /* The axis keeps these rows from ever pairing with the benchmark's run times. */
    static struct axis_value step = {.name = "Step", .type = AXIS_STRING, .text = "compile"};
    static const struct benchmark_description whole_program = {0};
    struct arena *arena = record->loop->arena;
    struct program *program = ARENA_NEW(arena, struct program, 1);
    program->name = target->name;
    program->start.path = arena_format(arena, "%s/%s", folder, target->program);
    program->start.kind = program_kind_of(program->start.path);
    struct figure *sizes = ARENA_NEW(arena, struct figure, 2);
    sizes[0].name = "Object bytes";
    sizes[1].name = "Module bytes";
    for (size_t i = 0; i < target->object_count; i++)
        if (!add_size(arena_format(arena, "%s/%s", folder, target->objects[i]), &sizes[0], error))
            return false;
    if (!add_size(program->start.path, &sizes[1], error) ||
        !program_identify(arena, &(struct known_code){0}, program, error))
        return false;
    struct plan_benchmark *benchmark = ARENA_NEW(arena, struct plan_benchmark, 1);
    *benchmark = (struct plan_benchmark){
        .program = program, .description = &whole_program, .name = target->name};
    struct plan_row row = {
        .benchmark = benchmark, .device = NO_DEVICE, .axes = &step, .axis_count = 1};
    struct visit visit = {.times[TIMER_CALL] = times,
                          .walltime = NAN,
                          .bytes_moved = NAN,
                          .scratch_bytes = NAN,
                          .timer_step = NAN,
                          .timer_floor = NAN,
                          .figures = sizes,
                          .figure_count = 2};
    struct tally tally = {0};
    tally_add(arena, &tally, &visit);
    record_row(record, &row, &tally);
    return true;
}

bool compile_time_measure(struct loop *loop, const char *build_folder,
                          const struct benchmark_targets *targets, uint64_t repeats,
                          struct record *record, struct error *error)
{
    struct arena *arena = loop->arena;
    struct series *times = ARENA_NEW(arena, struct series, targets->count);
    const struct tool_progress shown = {&loop->progress, "building"};
    if (!targets_build(arena, build_folder, targets, &shown, error))
        return false;

    setenv("CCACHE_DISABLE", "1", 1);
    setenv("SCCACHE_RECACHE", "1", 1);
    /* The benchmarks take turns, so that a busy spell of the machine does not hit only one. */
    for (uint64_t round = 1; round <= repeats; round++) {
        for (size_t i = 0; i < targets->count; i++) {
            const struct benchmark_target *target = &targets->items[i];
            if (progress_is_due(&loop->progress))
                progress_show(&loop->progress, NAN, "[%" PRIu64 "/%" PRIu64 "] %s", round, repeats,
                              target->name);
            if (!time_compilation(arena, build_folder, target, &times[i], error))
                return FAIL_WITHIN(error, "%s", target->name);
        }
    }
    progress_clear(&loop->progress);

    bool recorded = targets_build(arena, build_folder, targets, &shown, error);
    for (size_t i = 0; recorded && i < targets->count; i++)
        recorded = record_target(build_folder, &targets->items[i], times[i], record, error);
    return recorded;
}

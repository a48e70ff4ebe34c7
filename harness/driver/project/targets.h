/* The benchmarks that a Ninja build folder can make, whichever tool configured it. */
#ifndef HARNESS_DRIVER_PROJECT_TARGETS_H
#define HARNESS_DRIVER_PROJECT_TARGETS_H

#include "harness/driver/process/tool.h"
#include "results/support/selection.h"

struct benchmark_target {
    const char *name;
    const char *program;  /* paths are relative to the build folder */
    const char **objects; /* those compiled for this benchmark alone; ends with NULL */
    size_t object_count;
};

struct benchmark_targets {
    struct benchmark_target *items; /* sorted by name */
    size_t count;
};

/* Those that the selection's -b options match. Finding none is an error, and so, when `strict`,
 * is any one -b that matches none. */
bool targets_find(struct arena *arena, const char *build_folder, const struct selection *selection,
                  bool strict, struct benchmark_targets *targets, struct error *error);

/* The programs' paths, and then NULL. */
const char *const *targets_programs(struct arena *arena, const struct benchmark_targets *targets);

bool targets_build(struct arena *arena, const char *build_folder,
                   const struct benchmark_targets *targets, const struct tool_progress *shown,
                   struct error *error);

#endif

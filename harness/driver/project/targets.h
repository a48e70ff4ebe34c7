/* The benchmarks that a Ninja build folder can make, whichever tool configured it. */
#ifndef HARNESS_DRIVER_PROJECT_TARGETS_H
#define HARNESS_DRIVER_PROJECT_TARGETS_H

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

/* Ninja's output goes to standard error. */
bool targets_build(struct arena *arena, const char *build_folder,
                   const struct benchmark_targets *targets, struct error *error);

#endif

/* Builds of git revisions of the repository around the working directory. Each commit has a
 * worktree under .git/warpmark/, which is kept for the next time. */
#ifndef HARNESS_DRIVER_PROJECT_REVISION_H
#define HARNESS_DRIVER_PROJECT_REVISION_H

#include "results/support/selection.h"

bool revision_exists(const char *revision);

/* Builds the selected benchmarks with the revision's own Meson or CMake files. The folder may
 * hold others from earlier calls. `configure_options` is NULL or ends with NULL. */
bool revision_build(struct arena *arena, const char *revision, const struct selection *selection,
                    const char *const *configure_options, const char **build_folder,
                    struct error *error);

#endif

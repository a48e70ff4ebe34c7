/* Builds of git revisions. Each commit has a worktree in the cache, kept for the next time. */
#ifndef HARNESS_DRIVER_PROJECT_REVISION_H
#define HARNESS_DRIVER_PROJECT_REVISION_H

#include "harness/driver/project/cache.h"
#include "harness/driver/project/git.h"
#include "results/support/selection.h"

#define CHECKOUT_PLACEHOLDER "{}"

struct build_recipe {
    const struct selection *selection;
    const char *const *configure_options; /* NULL, or ends with NULL */
    /* NULL where the revisions are those of the project around the working directory. Otherwise
     * the repository of a dependency: the project is built as it stands, and CHECKOUT_PLACEHOLDER
     * in a configure option stands for the dependency's worktree. */
    const char *dependency;
};

struct revision {
    const char *commit;
    const char *folder; /* of the build; it may hold other benchmarks from earlier calls */
    bool is_broken;     /* after a failure: this commit does not configure or compile */
    struct cache cache;
    const char *home;
    int hold;
};

/* Builds the selected benchmarks with the project's Meson or CMake files. Nothing removes the
 * build until the program ends or releases it. `commit` is a full hash. */
bool revision_make(struct arena *arena, const char *commit, const struct build_recipe *recipe,
                   struct revision *revision, struct error *error);
/* Also right after a failure. */
void revision_release(struct revision *revision);

#endif

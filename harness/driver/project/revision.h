/* Builds of git revisions. Each commit has a worktree in the cache (cache.h), which is kept for
 * the next time. */
#ifndef HARNESS_DRIVER_PROJECT_REVISION_H
#define HARNESS_DRIVER_PROJECT_REVISION_H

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
    const char *commit; /* the full hash */
    const char *folder; /* of the build; it may hold other benchmarks from earlier calls */
    bool is_broken;     /* after a failure: this commit does not configure or compile */
    bool was_cached;    /* its worktree was there before */

    const char *home;
    int hold;
};

/* Sets `commit` to the full hash, or to NULL where there is no such revision or no repository.
 * Fails only where git could not tell, and then quotes it. `repository` may be NULL. */
bool revision_resolve(struct arena *arena, const char *repository, const char *name,
                      const char **commit, struct error *error);

/* Whether this commit is checked out and tracked files differ from it, which no build of it has. */
bool revision_lacks_changes(const char *commit);

/* Builds the selected benchmarks with the project's Meson or CMake files. Nothing removes the
 * build until the program ends or releases it. */
bool revision_make(struct arena *arena, const char *name, const struct build_recipe *recipe,
                   struct revision *revision, struct error *error);

/* Optional, and also right after a failure. With `discard`, removes what was not cached before. */
void revision_release(struct revision *revision, bool discard);

/* Both go once nothing calls them. */
bool revision_exists(const char *revision);
bool revision_build(struct arena *arena, const char *revision, const struct selection *selection,
                    const char *const *configure_options, const char **build_folder,
                    struct error *error);

#endif

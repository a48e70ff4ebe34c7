/* Builds of commits and of the working tree, which are kept in the cache for the next time.
 *
 * revision_make brings a checkout up to date (checkout.h), drops a cached build if anything that
 * went into it has changed (inputs.h), configures where needed (configure.h), and has Ninja build
 * the selected benchmarks (targets.h). A revision of Python scripts is only checked out, and may
 * get a virtual environment (python.h). */
#ifndef HARNESS_DRIVER_PROJECT_REVISION_H
#define HARNESS_DRIVER_PROJECT_REVISION_H

#include "harness/driver/project/cache.h"
#include "harness/driver/project/git.h"
#include "harness/driver/project/python.h"
#include "results/support/selection.h"

#define CHECKOUT_PLACEHOLDER "{}"

/* Its lists are NULL, or end with NULL. */
struct build_recipe {
    const struct selection *selection;
    const char *const *configure_options;
    /* NULL where the revisions are those of the project around the working directory. Otherwise
     * the repository of a dependency: the project is built as it stands, and CHECKOUT_PLACEHOLDER
     * in a configure option stands for the dependency's checkout. */
    const char *dependency;
    const char *const *scripts; /* places of scripts, which are timed in place of a build */
    struct python_environment environment;
    struct progress *progress;
    uint64_t invocation_id; /* any number that no other call of warpmark has */
    bool configure_anew;    /* unless this invocation has done so */
    bool wants_identity;
};

struct revision {
    /* The caller sets these. */
    const char *commit; /* a full hash */
    bool is_working_tree;

    bool uncommitted;   /* the working tree differs from the commit */
    const char *source; /* the checkout */
    const char *folder; /* of the build; for scripts, the checkout */
    /* The selected programs, as paths from the folder, which may hold others from earlier calls.
     * This is NULL for scripts. */
    const char *const *programs;
    const char *const *places; /* in which to look for the programs */
    const char *python;        /* the interpreter of its virtual environment, or NULL */
    uint64_t configured_on;    /* the invocation_id */
    uint64_t identity;         /* of its code, whatever the path and machine of the build */
    bool is_broken;            /* after a failure: this commit does not configure or compile */
    struct cache cache;
    const char *home;
    int hold;
};

/* Nothing removes the build until the program ends or releases it. */
bool revision_make(struct arena *arena, const struct build_recipe *recipe,
                   struct revision *revision, struct error *error);
/* Also right after a failure. */
void revision_release(struct revision *revision);

#endif

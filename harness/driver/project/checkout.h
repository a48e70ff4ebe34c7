/* Copies of a commit, or of the working tree, to build from.
 *
 * Builds write into their sources, so even the working tree is built from a copy. A copy's .git
 * shares the repository's objects and tags, which build scripts ask for, but the repository keeps
 * no record of the copy. So a copy can be moved, archived or deleted at will. */
#ifndef HARNESS_DRIVER_PROJECT_CHECKOUT_H
#define HARNESS_DRIVER_PROJECT_CHECKOUT_H

#include "results/support/arena.h"

#include <stdint.h>

struct source_file {
    const char *path; /* absolute */
    uint64_t hash;
};

/* Hashes of a checkout's files, those of its submodules included. */
struct checkout_state {
    uint64_t all;
    uint64_t layout; /* of the names of sources and headers, and all else but documentation */
    uint64_t headers;
    struct source_file *sources; /* and headers */
    size_t source_count;
    bool uncommitted; /* the files differ from the commit's */
};

struct checkout {
    const char *repository; /* the root of its working tree, or its git folder */
    const char *commit;
    bool of_working_tree; /* with changed files, and new ones that are not ignored */
    const char *folder;
};

/* Writes only the files that differ, so that a build redoes no more than it must. `state` starts as
 * {0}. The caller keeps other processes out of the folder. */
bool checkout_update(struct arena *arena, const struct checkout *checkout,
                     struct checkout_state *state, struct error *error);

#endif

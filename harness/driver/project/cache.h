/* The checkouts and builds of revisions, in .git/warpmark. Each commit has a folder there, and so
 * has each working tree. */
#ifndef HARNESS_DRIVER_PROJECT_CACHE_H
#define HARNESS_DRIVER_PROJECT_CACHE_H

#include "results/support/arena.h"

struct cache {
    struct arena *arena;
    const char *repository; /* as for git_output */
    const char *folder;
    double limit; /* bytes */
};

bool cache_open(struct arena *arena, const char *repository, struct cache *cache,
                struct error *error);
/* Makes a commit's folder, and keeps it from being removed until the descriptor is closed; or -1.
 */
int cache_hold(const char *home, struct error *error);
/* Removes a commit's folder, given by its name or its whole path, unless it is held. */
bool cache_remove(const struct cache *cache, const char *name);

struct cache_use {
    size_t commits;
    double bytes;
};

/* Removes the commits that were used longest ago until the rest fit in the bytes given. */
struct cache_use cache_trim(const struct cache *cache, double limit);

#endif

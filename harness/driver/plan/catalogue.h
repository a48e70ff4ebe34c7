/* The benchmark modules on disk. */
#ifndef HARNESS_DRIVER_PLAN_CATALOGUE_H
#define HARNESS_DRIVER_PLAN_CATALOGUE_H

#include "harness/worker/module/module.h"

struct module {
    const char *name; /* the file's, less ".so" */
    const char *path; /* absolute */

    /* Set by module_inspect. */
    const struct module_description *description;
    const char *hash; /* of the file and its own libraries */
};

/* Sorted by name, and no name twice. */
struct catalogue {
    struct module *modules;
    size_t count;
};

/* Each place is a module's file, or a folder to search for *.bench.*.so. With no place, the
 * program's own benchmarks. Finding none is an error. */
bool catalogue_find(struct arena *arena, const char *const *places, size_t place_count,
                    struct catalogue *catalogue, struct error *error);

/* Has a worker load the module and describe it, unless that was done before. */
bool module_inspect(struct arena *arena, struct module *module, struct error *error);

#endif

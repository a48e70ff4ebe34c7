/* Loading a benchmark's module. Only workers do it: a module may crash as it loads. */
#ifndef HARNESS_WORKER_MODULE_MODULE_H
#define HARNESS_WORKER_MODULE_MODULE_H

#include "harness/protocol/description.h"

/* A benchmark's table as this release lays it out: what an older module lacks is 0. */
struct module {
    wm_benchmark benchmark;
    wm_problem problem;
    wm_axis axes[MAX_AXES]; /* the problem's, with the implementation's laid over them */
    size_t axis_count;
};

struct modules {
    struct module *items; /* one for each benchmark in the file */
    size_t count;
};

bool module_load(struct arena *arena, const char *path, struct modules *modules,
                 struct error *error);

bool module_describe(const struct module *module, struct arena *arena,
                     struct description *description, struct error *error);

#endif

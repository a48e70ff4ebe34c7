/* Loading a benchmark's module. Only workers do it: a module may crash as it loads. */
#ifndef HARNESS_WORKER_MODULE_MODULE_H
#define HARNESS_WORKER_MODULE_MODULE_H

#include "harness/protocol/description.h"

/* One benchmark of a loaded module. */
struct module {
    wm_benchmark benchmark;
    wm_axis axes[MAX_AXES]; /* the problem's, extended or replaced by the benchmark's own */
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

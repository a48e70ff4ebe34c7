/* Loading a benchmark's module. Only workers do it: a module may crash as it loads. */
#ifndef HARNESS_WORKER_MODULE_MODULE_H
#define HARNESS_WORKER_MODULE_MODULE_H

#include "harness/worker/job.h"

enum { AXIS_LIST_BYTES = 2048, MAX_LIBRARIES = 32 };

struct axis_description {
    char name[NAME_BYTES], follows[NAME_BYTES];
    wm_axis_kind kind;
    char values[AXIS_LIST_BYTES];
};

/* Plain bytes, so that it can be sent as it is. */
struct module_description {
    unsigned flags;
    struct axis_description axes[MAX_AXES];
    size_t axis_count;
    long cccl_version;
    char compiler[256], commit[256], build_flags[2048], cccl_source[PATH_MAX];
    char libraries[MAX_LIBRARIES][PATH_MAX / 4]; /* shared libraries that loading it brought in */
    size_t library_count;
    bool exports_statics;
};

/* With `own_copy`, the module gets its own code and statics even if its file is loaded already. */
const wm_benchmark *module_load(const char *path, bool own_copy, struct error *error);

/* It must be the first module that the process loads. */
bool module_describe(const char *path, struct module_description *description, struct error *error);

/* The problem's axes with the implementation's laid over them. */
size_t module_axes(const wm_benchmark *benchmark, const wm_axis *axes[MAX_AXES]);

#endif

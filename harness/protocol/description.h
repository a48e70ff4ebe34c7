/* What a worker finds in a program, and on the machine. */
#ifndef HARNESS_PROTOCOL_DESCRIPTION_H
#define HARNESS_PROTOCOL_DESCRIPTION_H

#include "harness/protocol/wire.h"
#include "results/result.h"
#include "warpmark.h"

enum { MAX_AXES = 24, MAX_GPUS = 64, UUID_BYTES = 48 };

struct axis_description {
    const char *name;
    const char *follows; /* or NULL */
    wm_axis_kind kind;
    size_t count;
    const char **values;       /* of WM_AXIS_POW2, the numbers and not their exponents */
    const char **descriptions; /* `described` of them: none, or one for each value */
    size_t described;
};

struct benchmark_description {
    const char *name; /* NULL where it is the program's */
    unsigned flags;   /* as in wm_benchmark */
    struct axis_description *axes;
    size_t axis_count;
};

struct description {
    struct benchmark_description *benchmarks;
    size_t benchmark_count;
    const char *compiler, *commit, *build_type, *build_flags, *cccl_source; /* any may be NULL */
    long cccl_version;
    const char **libraries; /* the shared libraries that the program brings in */
    size_t library_count;
    const void *listing; /* what else a black box's kind has learnt; a worker leaves it NULL */
};

wire_coder description_code;

/* Plain bytes: the texts in `figures` stay NULL. */
struct gpu_description {
    struct result_device figures;
    char name[256], uuid[UUID_BYTES];
    bool exclusive; /* only one process at a time can open it */
};

struct gpu_survey {
    struct gpu_description gpus[MAX_GPUS];
    size_t count;
    char driver[128];
};

#endif

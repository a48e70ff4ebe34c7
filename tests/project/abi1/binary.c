/* Stands for a module that was compiled under release 0.1: it spells out ABI 1 and includes no
 * header of ours. Never edit it: later releases must load and run it. */
#include <stddef.h>
#include <stdint.h>

#ifndef ABI_VERSION
#define ABI_VERSION 1
#endif

enum { TYPE_I32 = 2, AXIS_POW2 = 2, ROLE_INPUT = 0, ROLE_OUTPUT = 1, ON_HOST = 1 };

struct row {
    const struct services *services;
    int type;
    uint64_t elements, seed;
    unsigned probe;
    uint64_t bytes_moved;
    const int32_t *const *in;
    int32_t *const *out;
};

struct services {
    void *axis_readers[3];
    void *(*add_buffer)(struct row *, int role, int type, uint64_t count);
    void *others[8];
    void (*figure)(struct row *, const char *name, double value);
};

static void describe(struct row *row)
{
    row->services->add_buffer(row, ROLE_INPUT, TYPE_I32, row->elements);
    row->services->add_buffer(row, ROLE_OUTPUT, TYPE_I32, row->elements);
}

static void invert(struct row *row)
{
    for (uint64_t i = 0; i < row->elements; i++)
        row->out[0][i] = ~row->in[0][i];
}

static void prepare(struct row *row)
{
    row->services->figure(row, "Release", 0.1);
}

static const struct axis {
    const char *name;
    int kind;
    const char *values, *host_values, *follows;
} axes[] = {{"Elements", AXIS_POW2, "4,8", NULL, NULL}, {0}};

static const struct problem {
    const struct axis *axes;
    void (*describe)(struct row *), (*reference)(struct row *);
    void *device_reference, *make_inputs;
    unsigned probes;
} problem = {axes, describe, invert, NULL, NULL, 0};

const struct benchmark {
    uint32_t abi_version, size, problem_size, axis_size;
    const char *compiler;
    long cccl_version;
    void *stamp, *launch_error;
    const struct problem *problem;
    void (*run)(struct row *), (*prepare)(struct row *), (*finish)(struct row *);
    unsigned flags;
    void *axes, *tuned;
} warpmark_benchmark = {.abi_version = ABI_VERSION,
                        .size = sizeof(struct benchmark),
                        .problem_size = sizeof(struct problem),
                        .axis_size = sizeof(struct axis),
                        .problem = &problem,
                        .run = invert,
                        .prepare = prepare,
                        .flags = ON_HOST};

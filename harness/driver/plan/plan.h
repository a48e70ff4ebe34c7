/* The rows that a command is to measure. */
#ifndef HARNESS_DRIVER_PLAN_PLAN_H
#define HARNESS_DRIVER_PLAN_PLAN_H

#include "harness/driver/plan/axes.h"
#include "harness/driver/plan/catalogue.h"

/* A benchmark that is selected twice makes two of these. */
struct plan_benchmark {
    const struct program *program;
    const struct benchmark_description *description;
    const char *name; /* PROGRAM, or PROGRAM/NAME where it has a name of its own */
    size_t choice;    /* the -b that selected it, from 1; 0 where there was none */
    struct axes axes;
    struct named_texts options; /* of sampling */
};

struct plan_row {
    const struct plan_benchmark *benchmark;
    int device;
    struct axis_value *axes;
    size_t axis_count;
    size_t index; /* among the rows of all shards */
};

struct plan {
    struct plan_benchmark *benchmarks;
    size_t benchmark_count;
    struct plan_row *rows; /* by benchmark, then by device */
    size_t row_count;
};

/* Picks the benchmarks and their axis values. When `strict`, a -b, an axis or a type that matches
 * nothing is an error that lists the valid ones. */
bool plan_select(struct arena *arena, struct catalogue *catalogue,
                 const struct selection *selection, bool strict, struct plan *plan,
                 struct error *error);

bool plan_needs_gpu(const struct plan *plan);

/* Lists the rows: each GPU benchmark's on each of the devices, and each host benchmark's once. */
bool plan_expand(struct arena *arena, struct plan *plan, const int *devices, size_t device_count,
                 struct error *error);

/* "NAME T{ct}=I8 Elements=2^20" */
const char *plan_row_label(struct arena *arena, const struct plan_row *row);

#endif

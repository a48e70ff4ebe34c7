/* The rows that a command is to measure. */
#ifndef HARNESS_DRIVER_PLAN_PLAN_H
#define HARNESS_DRIVER_PLAN_PLAN_H

#include "harness/driver/plan/axes.h"
#include "harness/driver/plan/catalogue.h"

struct plan_benchmark {
    const struct module *module;
    const char *name; /* its own copy: a module that is selected twice makes two benchmarks */
    struct axes axes;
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

/* A job that measures the row alone. */
struct job plan_row_job(const struct plan_row *row, const struct measure_settings *settings);

/* Names the row's module and axis values in one side of a job. */
void plan_row_to_job(const struct plan_row *row, struct job_side *side);

/* "NAME T{ct}=I8 Elements=2^20" */
const char *plan_row_label(struct arena *arena, const struct plan_row *row);

#endif

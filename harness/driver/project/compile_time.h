/* How long benchmarks take to compile, as a result that `compare` reads. */
#ifndef HARNESS_DRIVER_PROJECT_COMPILE_TIME_H
#define HARNESS_DRIVER_PROJECT_COMPILE_TIME_H

#include "harness/driver/loop/record.h"
#include "harness/driver/project/targets.h"

/* Adds one row for each target to the result, and leaves the build folder up to date. */
bool compile_time_measure(struct loop *loop, const char *build_folder,
                          const struct benchmark_targets *targets, uint64_t repeats,
                          struct record *record, struct error *error);

#endif

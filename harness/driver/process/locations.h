/* Where the program finds what was built or installed with it. */
#ifndef HARNESS_DRIVER_PROCESS_LOCATIONS_H
#define HARNESS_DRIVER_PROCESS_LOCATIONS_H

#include "results/support/arena.h"

const char *own_benchmarks_folder(struct arena *arena);
const char *worker_library_path(struct arena *arena);
const char *cuda_backend_path(struct arena *arena);
const char *python_start_path(struct arena *arena);

#endif

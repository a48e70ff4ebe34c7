/* A module as a worker's program. A visit describes the row, checks, times, and checks again. */
#ifndef HARNESS_WORKER_MODULE_LOADER_H
#define HARNESS_WORKER_MODULE_LOADER_H

#include "harness/worker/serve.h"

struct loader *module_loader(struct arena *arena, const char *path);

#endif

/* A module as a worker's program. A visit describes the row, checks, times, and checks again. */
#ifndef HARNESS_WORKER_MODULE_TENANT_H
#define HARNESS_WORKER_MODULE_TENANT_H

#include "harness/worker/serve.h"

struct tenant *module_tenant(struct arena *arena, const char *path);

#endif

#ifndef HARNESS_WORKER_KERNEL_NAME_H
#define HARNESS_WORKER_KERNEL_NAME_H

#include "results/support/arena.h"

/* A demangled name less its return type, template arguments, parameters and the namespaces that
 * only tell versions apart: "cub::detail::scan::DeviceScanKernel". */
const char *readable_kernel_name(struct arena *arena, const char *demangled);

#endif

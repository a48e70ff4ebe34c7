/* From the activities of some timed calls to their device times, and to what one call does. Pure.
 */
#ifndef HARNESS_WORKER_TRACE_H
#define HARNESS_WORKER_TRACE_H

#include "harness/protocol/visit.h"
#include "harness/worker/device/device.h"

/* The reason of a row whose work does not all lie between its two events. */
extern const char escaped_work[];

/* Reorders the activities. The visit ends in an error if work escapes the timed region. Kernels'
 * names stay mangled, and are not copied. */
void trace_summarise(struct activities activities, size_t calls, struct visit *visit);

/* A demangled name less its return type, template arguments, parameters and the namespaces that
 * only tell versions apart: "cub::detail::scan::DeviceScanKernel". */
const char *readable_kernel_name(struct arena *arena, const char *demangled);

#endif

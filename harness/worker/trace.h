/* From the activities of some timed calls to their device times, and what one call does. Pure. */
#ifndef HARNESS_WORKER_TRACE_H
#define HARNESS_WORKER_TRACE_H

#include "harness/protocol/visit.h"
#include "harness/worker/device/device.h"

/* Reorders the activities. The visit ends in an error if work escapes the timed region. Where the
 * records do not account for the call, it gets no device time and no work hash, but the reason.
 * Kernels' names stay mangled. */
void trace_summarise(struct activities activities, size_t calls, struct visit *visit);

#endif

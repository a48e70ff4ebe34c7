/* CUPTI's activity records, as struct device offers them. CUPTI is opened at the first trace. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_TRACE_H
#define HARNESS_WORKER_DEVICE_CUDA_TRACE_H

#include "harness/worker/device/device.h"

const char *cuda_start_trace(void);
const char *cuda_stop_trace(struct activities *activities);
bool cuda_detach_tracer(void); /* the device must be idle */
char *cuda_demangle(const char *name);

#endif

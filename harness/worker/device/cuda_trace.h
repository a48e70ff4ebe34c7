/* The tracing functions of struct device and struct cuda_backend, by way of CUPTI. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_TRACE_H
#define HARNESS_WORKER_DEVICE_CUDA_TRACE_H

#include "harness/worker/device/device.h"

void cuda_attach_tracer(void);
const char *cuda_start_trace(void);
const char *cuda_stop_trace(struct activities *activities);
/* False too where it is not attached. */
bool cuda_tracer_can_detach(void);
/* The GPU must be idle. */
void cuda_detach_tracer(void);
char *cuda_demangle(const char *name);

#endif

/* Watches modules being loaded and kernels being launched, to know each kernel's machine code. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_CODE_H
#define HARNESS_WORKER_DEVICE_CUDA_CODE_H

#include "harness/worker/device/device.h"
#include "harness/worker/device/occupancy.h"

/* Subscribes to CUPTI, which must be open. Gives NULL, or why it was refused. */
const char *code_watch(void);
void code_begin_trace(void);
/* Adds a kernel's code and local memory to its record, and its carve-out if that is missing. */
void code_describe(struct activity *kernel, struct launch_facts *launch);

#endif

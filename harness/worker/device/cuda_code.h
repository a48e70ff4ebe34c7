/* Watches modules being loaded and kernels being launched, to know each kernel's machine code. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_CODE_H
#define HARNESS_WORKER_DEVICE_CUDA_CODE_H

#include "harness/worker/device/device.h"

/* Subscribes to CUPTI, which must be open. Gives NULL, or why it was refused. */
const char *code_watch(void);
void code_begin_trace(void);
/* Fills in what a kernel's record lacks: its code and its local memory. */
void code_describe(struct activity *kernel);

#endif

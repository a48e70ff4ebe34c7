/* A kernel's local memory. CUPTI's activity records leave it at 0, so the driver is asked. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_SPILLS_H
#define HARNESS_WORKER_DEVICE_CUDA_SPILLS_H

#include <cupti.h>

/* The driver's calls that spills_note_launch is for; ends with 0. */
extern const CUpti_CallbackId spills_launch_ids[];

void CUPTIAPI spills_note_launch(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                 const void *data);

/* Bytes a thread, by the mangled name; 0 for a kernel that only a graph has launched. */
uint64_t spills_of(const char *kernel);

#endif

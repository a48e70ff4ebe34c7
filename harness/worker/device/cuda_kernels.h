/* The harness's own kernels. Each call queues one launch on the stream. */
#ifndef HARNESS_WORKER_DEVICE_CUDA_KERNELS_H
#define HARNESS_WORKER_DEVICE_CUDA_KERNELS_H

#include "harness/protocol/elements.h"

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

struct hold {
    volatile int released, gave_way;
};

/* Cycle counters of different SMs are unrelated, so a stamp says whose it read. */
struct stamp {
    uint64_t nanoseconds, cycles;
    uint32_t sm;
};

/* Part of the name of the kernel that launch_stamp queues. */
#define STAMP_KERNEL "warpmark_stamp"

/* As NVBench gives it: 900 for code compiled for compute_90. It needs a context. */
int kernels_ptx_version(void);

void launch_hold(cudaStream_t stream, struct hold *hold, uint64_t timeout_nanoseconds);
void launch_stamp(cudaStream_t stream, struct stamp *stamp);
void launch_spin(cudaStream_t stream, int64_t cycles);
void launch_fill(cudaStream_t stream, void *memory, struct pattern pattern);

/* Adds to *sum. */
void launch_checksum(cudaStream_t stream, const void *memory, size_t bytes, uint64_t *sum);

/* These lower *first to the first index found. */
void launch_find_other_byte(cudaStream_t stream, const void *memory, int byte, size_t bytes,
                            uint64_t *first);
void launch_find_mismatch(cudaStream_t stream, const void *actual, const void *expected,
                          struct match_rule rule, uint64_t *first);
/* Raises *bits, those of a double. */
void launch_largest_error(cudaStream_t stream, const void *actual, const void *expected,
                          struct match_rule rule, uint64_t *bits);

#ifdef __cplusplus
}
#endif

#endif

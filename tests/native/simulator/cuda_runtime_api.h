/* The few CUDA runtime calls that the kernels and their tests make, served by the CPU. */
#ifndef TESTS_NATIVE_SIMULATOR_CUDA_RUNTIME_API_H
#define TESTS_NATIVE_SIMULATOR_CUDA_RUNTIME_API_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIMULATED_GPU 1

typedef enum { cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation } cudaError_t;
typedef struct CUstream_st *cudaStream_t;
enum cudaMemcpyKind { cudaMemcpyDefault };

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaMalloc(void **memory, size_t bytes);
cudaError_t cudaMallocHost(void **memory, size_t bytes);
cudaError_t cudaFree(void *memory);
cudaError_t cudaFreeHost(void *memory);
cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind);
cudaError_t cudaMemset(void *memory, int byte, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif

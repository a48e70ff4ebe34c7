/* What only the source that registers a benchmark knows: how it was compiled, and its own CUDA
 * runtime, which alone sees that a launch has failed. */
#pragma once

#include <nvbench/config.cuh>

#include <warpmark.h>

namespace nvbench::detail
{

struct origin {
    const char *compiler;
    long cccl_version;
    const char *flags; /* those that a macro reveals, each after a space */
    bool optimized;
    const char *header;          /* the path of this file */
    const char *(*take_error)(); /* null without CUDA */
    CUstream_st *default_stream;
};

#ifdef WARPMARK_NVBENCH_CUDA
/* The references are weak, so that a source which never calls CUDA links without its runtime. */
static cudaError_t weak_last_error() __attribute__((weakref("cudaGetLastError")));
static const char *weak_error_string(cudaError_t) __attribute__((weakref("cudaGetErrorString")));

static inline const char *take_cuda_error()
{
    const cudaError_t status =
        weak_last_error && weak_error_string ? weak_last_error() : cudaSuccess;
    return status == cudaSuccess ? nullptr : weak_error_string(status);
}
#endif

static inline origin this_source()
{
    origin own{};
    own.compiler = WM_COMPILER_;
    own.cccl_version = WM_CCCL_VERSION_;
    own.header = __FILE__;
    own.flags = ""
#ifdef NDEBUG
                " -DNDEBUG"
#endif
#ifdef __CUDACC_DEBUG__
                " -G"
#endif
#ifdef __FAST_MATH__
                " -ffast-math"
#endif
#ifdef __CUDA_ARCH_LIST__
                " architectures=" WARPMARK_NVBENCH_TEXT(__CUDA_ARCH_LIST__)
#endif
        ;
#ifdef __OPTIMIZE__
    own.optimized = true;
#endif
#ifdef WARPMARK_NVBENCH_CUDA
    own.take_error = take_cuda_error;
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    own.default_stream = cudaStreamPerThread;
#endif
#endif
    return own;
}

} // namespace nvbench::detail

#pragma once

#include <nvbench/config.cuh>

#ifdef WARPMARK_NVBENCH_CUDA

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace nvbench::detail
{

inline std::string cuda_failure(cudaError_t status, const char *call)
{
    cudaGetLastError(); /* or the next row would be blamed */
    return std::string(call) + ": " + cudaGetErrorName(status) + ": " + cudaGetErrorString(status);
}

inline void throw_if_failed(cudaError_t status, const char *call)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cuda_failure(status, call));
}

/* The error's name would need the driver's library, which a suite need not link. */
inline void throw_if_failed(CUresult status, const char *call)
{
    if (status != CUDA_SUCCESS)
        throw std::runtime_error(std::string(call) + ": CUresult " + std::to_string(status) +
                                 (status == CUDA_ERROR_OUT_OF_MEMORY ? ": out of memory" : ""));
}

inline void exit_if_failed(cudaError_t status, const char *call) noexcept
{
    if (status != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cuda_failure(status, call).c_str());
        std::exit(1);
    }
}

} // namespace nvbench::detail

#define WARPMARK_NVBENCH_PLACE(line) __FILE__ ":" WARPMARK_NVBENCH_QUOTE(line) ": "

#define NVBENCH_CUDA_CALL(...)                                                                     \
    ::nvbench::detail::throw_if_failed(__VA_ARGS__, WARPMARK_NVBENCH_PLACE(__LINE__) #__VA_ARGS__)
#define NVBENCH_DRIVER_API_CALL NVBENCH_CUDA_CALL
#define NVBENCH_CUDA_CALL_NOEXCEPT(...)                                                            \
    ::nvbench::detail::exit_if_failed(__VA_ARGS__, WARPMARK_NVBENCH_PLACE(__LINE__) #__VA_ARGS__)

#endif

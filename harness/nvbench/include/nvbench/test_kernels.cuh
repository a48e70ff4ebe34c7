/* Kernels to try a benchmark out with. */
#pragma once

#include <nvbench/types.cuh>

#include <cstddef>

namespace nvbench
{
namespace detail
{

__device__ inline uint64_t nanoseconds()
{
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

template <typename Step> __device__ void across_grid(std::size_t count, Step step)
{
    const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
    for (std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count;
         i += threads)
        step(i);
}

} // namespace detail

[[maybe_unused]] static __global__ void sleep_kernel(double seconds)
{
    const uint64_t end = detail::nanoseconds() + static_cast<uint64_t>(seconds * 1e9);
    while (detail::nanoseconds() < end) {
    }
}

template <typename In, typename Out>
__global__ void copy_kernel(const In *in, Out *out, std::size_t count)
{
    detail::across_grid(count, [=](std::size_t i) { out[i] = static_cast<Out>(in[i]); });
}

template <typename In, typename Out>
__global__ void mod2_kernel(const In *in, Out *out, std::size_t count)
{
    detail::across_grid(count, [=](std::size_t i) { out[i] = static_cast<Out>(in[i] % 2); });
}

} // namespace nvbench

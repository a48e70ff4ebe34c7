// Enough of CUDA C++ for a host compiler to build the kernels unchanged. It tests their logic where
// there is no GPU, and under the sanitizers; it says nothing of speed or of memory ordering.
#ifndef TESTS_NATIVE_SIMULATOR_CUDA_HPP
#define TESTS_NATIVE_SIMULATOR_CUDA_HPP

#include <algorithm>
#include <cstring>

#include "tests/native/simulator/cuda_runtime_api.h"
#include "tests/native/simulator/grid.hpp"

#define __device__
#define __host__
#define __global__
#define __noinline__
#define __launch_bounds__(...)
#define __shared__ thread_local

struct alignas(16) uint4 {
    unsigned x, y, z, w;
};

template <class T> T __ldg(const T *address)
{
    return *address;
}

template <class T> T __ldcs(const T *address)
{
    return *address;
}

inline void __syncthreads()
{
    simulator::meet_block(0);
}

inline bool __syncthreads_or(bool vote)
{
    const uint64_t *votes = simulator::meet_block(vote);
    return std::count(votes, votes + blockDim.x, 1) > 0;
}

inline void __syncwarp()
{
    simulator::meet_warp(0);
}

template <class T> T __shfl_sync(unsigned, T value, unsigned lane)
{
    return static_cast<T>(simulator::meet_warp(value)[lane % 32]);
}

template <class T> T __shfl_xor_sync(unsigned mask, T value, unsigned bits)
{
    return __shfl_sync(mask, value, threadIdx.x ^ bits);
}

template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned distance)
{
    return __shfl_sync(mask, value, threadIdx.x - (threadIdx.x % 32 < distance ? 0 : distance));
}

inline unsigned atomicInc(unsigned *counter, unsigned last)
{
    unsigned before = 0;
    while (!__atomic_compare_exchange_n(counter, &before, before >= last ? 0 : before + 1, false,
                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    }
    return before;
}

inline unsigned atomicAdd(unsigned *word, unsigned more)
{
    return __atomic_fetch_add(word, more, __ATOMIC_SEQ_CST);
}

inline unsigned atomicOr(unsigned *word, unsigned bits)
{
    return __atomic_fetch_or(word, bits, __ATOMIC_SEQ_CST);
}

inline int __ffs(unsigned word)
{
    return __builtin_ffs(static_cast<int>(word));
}

inline int __popc(unsigned word)
{
    return __builtin_popcount(word);
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned bits)
{
    return (uint64_t{high} << 32 | low) >> bits % 32;
}

inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum)
{
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 0xff) * (b >> shift & 0xff);
    return sum;
}

template <class Part, class Operation>
unsigned part_by_part(unsigned a, unsigned b, Operation apply)
{
    constexpr unsigned BITS = 8 * sizeof(Part);
    unsigned word = 0;
    for (unsigned shift = 0; shift < 32; shift += BITS) {
        unsigned part = apply(static_cast<Part>(a >> shift), static_cast<Part>(b >> shift));
        word |= part % (1U << BITS) << shift;
    }
    return word;
}

inline unsigned __vmins2(unsigned a, unsigned b)
{
    return part_by_part<int16_t>(a, b, [](int x, int y) { return std::min(x, y); });
}

inline unsigned __vmaxs2(unsigned a, unsigned b)
{
    return part_by_part<int16_t>(a, b, [](int x, int y) { return std::max(x, y); });
}

inline unsigned __vsub2(unsigned a, unsigned b)
{
    return part_by_part<int16_t>(a, b, std::minus<int>());
}

inline unsigned __vsub4(unsigned a, unsigned b)
{
    return part_by_part<int8_t>(a, b, std::minus<int>());
}

// Each attribute's number is its value: few multiprocessors, so that small arrays need the queue.
enum cudaDeviceAttr {
    cudaDevAttrComputeCapabilityMajor = 0,
    cudaDevAttrComputeCapabilityMinor = 1,
    cudaDevAttrMultiProcessorCount = 3,
    cudaDevAttrMaxSharedMemoryPerBlockOptin = 64 << 10
};

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
};

inline cudaError_t cudaGetDevice(int *device)
{
    *device = 0;
    return cudaSuccess;
}

inline cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int)
{
    *value = attribute;
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel, int, size_t)
{
    *blocks = 2;
    return cudaSuccess;
}

template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel, cudaFuncAttribute, int)
{
    return cudaSuccess;
}

inline cudaError_t cudaMemsetAsync(void *memory, int byte, size_t bytes, cudaStream_t)
{
    return cudaMemset(memory, byte, bytes);
}

inline cudaError_t cudaStreamSynchronize(cudaStream_t)
{
    return cudaSuccess;
}

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, Kernel kernel,
                               Arguments... arguments)
{
    gridDim = config->gridDim;
    blockDim = config->blockDim;
    simulator::run_grid([&] { kernel(arguments...); });
    return cudaSuccess;
}

#endif

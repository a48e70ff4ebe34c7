// Parts for device references: kernels that are plain enough to trust, and that share no code with
// anything they check.
#ifndef ALGORITHMS_COMMON_CHECK_CUH
#define ALGORITHMS_COMMON_CHECK_CUH

#include "warpmark.hpp"

#include <algorithm>

constexpr unsigned CHECK_THREADS = 256;
constexpr uint64_t CHECK_BLOCKS = 1024;

inline unsigned check_blocks(uint64_t count)
{
    return static_cast<unsigned>(std::min(count / CHECK_THREADS + 1, CHECK_BLOCKS));
}

template <class Body> __global__ void each_index_kernel(uint64_t count, Body body)
{
    uint64_t stride = uint64_t{gridDim.x} * blockDim.x;
    for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
        body(i);
}

// Calls body(i) on the device for every i below row->elements.
template <class Body> void for_each_index(const wm_row *row, Body body)
{
    each_index_kernel<<<check_blocks(row->elements), CHECK_THREADS, 0, row->stream>>>(row->elements,
                                                                                      body);
}

#endif

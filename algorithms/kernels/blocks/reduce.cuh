// Reduces one value from every thread of a grid, in the same launch that made them.
//
// A value type has merge(other) and across_warp(), and is constructed as its identity.
#ifndef ALGORITHMS_KERNELS_BLOCKS_REDUCE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_REDUCE_CUH

#include "algorithms/kernels/blocks/workspace.cuh"

namespace wmk
{

__device__ inline uint32_t warp_min(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(ALL_LANES, value);
#else
    for (unsigned distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
        uint32_t other = __shfl_xor_sync(ALL_LANES, value, distance);
        value = other < value ? other : value;
    }
    return value;
#endif
}

// A wider number is reduced in two steps. Only the lanes that have the least upper half take part
// in the minimum of the lower half.
template <class Wide> __device__ Wide warp_min(Wide value)
{
    using Half = std::conditional_t<sizeof(Wide) == 8, uint32_t, uint64_t>;
    constexpr int HALF_BITS = 8 * sizeof(Half);
    Half upper = static_cast<Half>(value >> HALF_BITS);
    Half least = warp_min(upper);
    return Wide{least} << HALF_BITS |
           warp_min(upper == least ? static_cast<Half>(value) : ~Half{0});
}

template <class Number> __device__ Number warp_sum(Number value)
{
#pragma unroll
    for (unsigned distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

#if __CUDA_ARCH__ >= 800
__device__ inline uint32_t warp_sum(uint32_t value)
{
    return __reduce_add_sync(ALL_LANES, value);
}
#endif

// The result is in the first warp. Two calls need a barrier between them.
template <class Value> __device__ Value reduce_block(Value value)
{
    __shared__ Pack storage[MAX_BLOCK_SIZE / WARP_SIZE * sizeof(Value) / PACK_BYTES];
    Value *of_warp = reinterpret_cast<Value *>(storage);
    value = value.across_warp();
    if (lane() == 0)
        of_warp[warp()] = value;
    __syncthreads();
    if (warp() != 0)
        return value;
    return (lane() < blockDim.x / WARP_SIZE ? of_warp[lane()] : Value{}).across_warp();
}

// Publishes this thread's writes. True for the last block to call, which then sees all of them;
// the counter has by then wrapped back to 0.
__device__ inline bool finishes_last(Workspace *workspace)
{
    unsigned last = gridDim.x - 1;
    unsigned before;
#ifdef __CUDA_ARCH__
    asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
                 : "=r"(before)
                 : "l"(&workspace->finished_blocks), "r"(last)
                 : "memory");
#else
    before = atomicInc(&workspace->finished_blocks, last);
#endif
    return before == last;
}

// Returns true in exactly one warp of the grid, whose `value` is then the result.
template <class Value> __device__ bool reduce_grid(Value &value, Workspace *workspace)
{
    static_assert(sizeof(Value) <= MAX_PARTIAL_BYTES);
    value = reduce_block(value);
    if (gridDim.x == 1) {
        if (threadIdx.x == 0)
            workspace->claimed_tiles = 0;
        return warp() == 0;
    }

    Value *partials = workspace->slots<Value>();
    if (threadIdx.x == 0)
        partials[blockIdx.x] = value;
    if (!__syncthreads_or(threadIdx.x == 0 && finishes_last(workspace)))
        return false;

    value = Value{};
#pragma unroll 2
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x)
        value.merge(partials[block]);
    if (threadIdx.x == 0)
        workspace->claimed_tiles = 0;
    value = reduce_block(value);
    return warp() == 0;
}

} // namespace wmk

#endif

// The number of elements that copy_if keeps of each tile. A block adds up the counts of all earlier
// tiles to find where its own output starts.
#ifndef ALGORITHMS_KERNELS_BLOCKS_TILE_COUNTS_CUH
#define ALGORITHMS_KERNELS_BLOCKS_TILE_COUNTS_CUH

#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

// There is one word for each tile, which starts as 0. Its low 24 bits hold the count, and its high
// bits the number of warps that have added to it. A reader can thus tell from the word alone that
// it is complete, with no barrier or fence.
struct TileCounts {
    static constexpr unsigned ONE_WARP = 1U << 24;

    unsigned *entries;

    __device__ void post(unsigned tile, unsigned warp_count) const
    {
        if (lane() == 0)
            atomicAdd(entries + tile, ONE_WARP + warp_count);
    }

    // Waits for the tiles in [first, end) to be complete. The block's warps divide these tiles
    // among them, and each gets the sum of its own.
    __device__ uint64_t part_of_total(unsigned first, unsigned end) const
    {
        const volatile unsigned *live = entries;
        unsigned complete = blockDim.x / WARP_SIZE * ONE_WARP;
        uint64_t part = 0;
        for (unsigned tile = first + threadIdx.x; tile < end; tile += 2 * blockDim.x) {
            unsigned one = 0;
            unsigned other = complete;
            while (one < complete || other < complete) {
                one = live[tile];
                other = tile + blockDim.x < end ? live[tile + blockDim.x] : complete;
            }
            part += one + other - 2 * complete;
        }
        return warp_sum(part);
    }
};

} // namespace wmk

#endif

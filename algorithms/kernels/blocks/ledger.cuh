// Lets a block learn how much all earlier tiles of its launch have counted.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LEDGER_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LEDGER_CUH

#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

// A word for each tile, which starts as 0. It holds the count and, above that, how many warps have
// added theirs, so neither a barrier nor a fence is needed.
struct Ledger {
    static constexpr unsigned ONE_WARP = 1U << 24;

    unsigned *entries;

    __device__ void post(unsigned tile, unsigned warp_count) const
    {
        if (lane() == 0)
            atomicAdd(entries + tile, ONE_WARP + warp_count);
    }

    // This warp's part of the total of the tiles in [first, end), once they are complete.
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

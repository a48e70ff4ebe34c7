// Hands out tiles in order to a grid whose blocks all run at once. A block that finishes early
// takes the next tile, which balances the load. For an early exit it is enough to close the queue,
// since every earlier tile has already been claimed.
#ifndef ALGORITHMS_KERNELS_BLOCKS_QUEUE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_QUEUE_CUH

#include "algorithms/kernels/blocks/workspace.cuh"

namespace wmk
{

constexpr unsigned QUEUE_CLOSED = 1U << 31;

// When a block claims its next tile. Claiming AHEAD of the current tile's loads hides the latency
// of the atomic, but delays an early exit by one tile.
enum class Claim { AHEAD, AFTER };

struct Queue {
    Workspace *workspace;
    unsigned tiles;

    // Block b starts on tile b without a claim, so claims are needed only if there are more tiles
    // than blocks.
    __device__ bool has_more() const
    {
        return tiles > gridDim.x;
    }

    // This uses atomicInc, because the compiler turns an atomicAdd into a warp-wide operation that
    // waits for its result at once.
    __device__ unsigned claim() const
    {
        return atomicInc(&workspace->claimed_tiles, UINT32_MAX - 1);
    }

    // The claim for kernels whose blocks wait for earlier tiles. Such blocks must claim their first
    // tile too, or a block that has not started could own a tile that the running ones wait for.
    // Each block ends with one claim past the last tile, and the last of these wraps the counter
    // back to 0.
    __device__ unsigned claim_any() const
    {
        return atomicInc(&workspace->claimed_tiles, tiles + gridDim.x - 1);
    }

    // Calls visit(tile) in every thread, with rising tiles, until any thread's call returns true.
    // reduce_grid, which must follow, resets the queue.
    template <Claim WHEN, class Visit> __device__ void for_each(Visit visit) const
    {
        __shared__ unsigned next[2];
        bool claims = threadIdx.x == 0 && has_more();
        for (unsigned tile = blockIdx.x, turn = 0; tile < tiles; turn ^= 1) {
            unsigned claimed = WHEN == Claim::AHEAD && claims ? claim() : tiles;
            bool done = visit(tile);
            if (threadIdx.x == 0)
                next[turn] = WHEN == Claim::AFTER && claims ? claim() : claimed;
            if (__syncthreads_or(done)) {
                if (claims)
                    atomicOr(&workspace->claimed_tiles, QUEUE_CLOSED);
                return;
            }
            tile = gridDim.x + next[turn];
        }
    }
};

} // namespace wmk

#endif

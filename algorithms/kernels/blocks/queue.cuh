// Hands out tiles in order to a resident grid. No multiprocessor is left with a long tail, and
// closing the queue is all that an early exit takes: every earlier tile is already claimed.
#ifndef ALGORITHMS_KERNELS_BLOCKS_QUEUE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_QUEUE_CUH

#include "algorithms/kernels/blocks/workspace.cuh"

namespace wmk
{

constexpr unsigned QUEUE_CLOSED = 1U << 31;

// Claiming ahead hides the round trip behind a tile's loads, but an early exit comes a tile later.
enum class Claim { AHEAD, AFTER };

struct Queue {
    Workspace *workspace;
    unsigned tiles;

    // Each block starts on the tile of its own number. Claims count on from the grid's size.
    __device__ bool has_more() const
    {
        return tiles > gridDim.x;
    }

    // An atomicAdd would be compiled into a warp-wide exchange that waits for its answer at once.
    __device__ unsigned claim() const
    {
        return atomicInc(&workspace->claimed_tiles, UINT32_MAX - 1);
    }

    // For blocks that wait for earlier tiles. These claim even their first, or one that has yet to
    // start could hold a tile back for ever. Each block's last claim fails, and the last of those
    // resets the queue.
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

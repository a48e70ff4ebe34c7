// Finds the first pack with a hit, and stops reading soon after it.
#ifndef ALGORITHMS_KERNELS_SEARCH_CUH
#define ALGORITHMS_KERNELS_SEARCH_CUH

#include "algorithms/kernels/blocks/launch.cuh"
#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

struct FirstHit {
    uint64_t pack = NOWHERE;

    __device__ void merge(FirstHit other)
    {
        pack = other.pack < pack ? other.pack : pack;
    }

    __device__ FirstHit across_warp() const
    {
        return {warp_min(pack)};
    }
};

// hits(share) returns a bit for each of the thread's packs that holds a hit. The function returns
// true in the one warp whose `first` is the result.
template <int PACKS, class Hits> __device__ bool search(Queue queue, FirstHit &first, Hits hits)
{
    queue.for_each<Claim::AFTER>([&](unsigned tile) {
        Share<PACKS> share(tile);
        unsigned found = hits(share);
        if (found)
            first.pack = share[__ffs(found) - 1];
        return found != 0;
    });
    return reduce_grid(first, queue.workspace);
}

} // namespace wmk

#endif

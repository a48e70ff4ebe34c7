// A running total across the tiles of one launch (Merrill and Garland's decoupled look-back).
// It relies on blocks starting in order, so that no tile waits for one that has not begun.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LOOK_BACK_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LOOK_BACK_CUH

#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

// A word for each tile, which starts as 0. Count and meaning share it, so no fence is needed.
struct Ledger {
    enum Meaning : uint64_t { NOTHING_YET, OWN_COUNT, RUNNING_TOTAL };
    static constexpr unsigned MEANING_BITS = 2;
    static constexpr uint64_t MEANING_MASK = (1 << MEANING_BITS) - 1;

    volatile uint64_t *entries;

    __device__ void post(unsigned tile, Meaning meaning, uint64_t count) const
    {
        if (lane() == 0)
            entries[tile] = count << MEANING_BITS | meaning;
    }

    // The counts of all earlier tiles. One whole warp calls it.
    __device__ uint64_t total_before(unsigned tile) const
    {
        uint64_t total = 0;
        for (int64_t mine = int64_t{tile} - 1 - lane();; mine -= WARP_SIZE) {
            uint64_t entry = NOTHING_YET;
            unsigned needed, totals;
            do {
                entry = mine < 0 ? uint64_t{RUNNING_TOTAL} : entries[mine];
                totals = __ballot_sync(ALL_LANES, (entry & MEANING_MASK) == RUNNING_TOTAL);
                needed = totals ^ (totals - 1); // the lanes up to the nearest total, or all
            } while (__ballot_sync(ALL_LANES, entry == NOTHING_YET) & needed);
            total += needed >> lane() & 1 ? entry >> MEANING_BITS : 0;
            if (totals)
                return warp_sum(total);
        }
    }
};

} // namespace wmk

#endif

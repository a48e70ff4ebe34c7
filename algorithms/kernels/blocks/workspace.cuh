// The device memory through which the blocks of one launch cooperate.
#ifndef ALGORITHMS_KERNELS_BLOCKS_WORKSPACE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_WORKSPACE_CUH

#include "algorithms/kernels/blocks/pack.cuh"

namespace wmk
{

constexpr unsigned MAX_REDUCING_BLOCKS = 4096;
constexpr size_t MAX_PARTIAL_BYTES = 64;

// Both counters are 0 between launches. Each launch may overwrite the memory that follows them.
struct Workspace {
    alignas(128) unsigned claimed_tiles;
    alignas(128) unsigned finished_blocks;

    template <class Slot> __host__ __device__ Slot *slots()
    {
        return reinterpret_cast<Slot *>(this + 1);
    }
};

constexpr size_t REDUCING_WORKSPACE_BYTES =
    sizeof(Workspace) + MAX_REDUCING_BLOCKS * MAX_PARTIAL_BYTES;

} // namespace wmk

#endif

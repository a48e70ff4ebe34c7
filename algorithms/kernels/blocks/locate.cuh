// Hot loops remember only which pack won. One warp finds the element in it afterwards.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LOCATE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LOCATE_CUH

#include "algorithms/kernels/blocks/load.cuh"
#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

// One lane's element of a pack. Made apart from `first`, so that two packs can load together.
template <class T> struct Suspect {
    uint64_t index = NOWHERE;
    T value = {};

    __device__ Suspect(const Input<T> &in, uint64_t pack)
    {
        if (pack != NOWHERE) {
            index = in.nearest_index(pack, lane() % PER_PACK<T>);
            value = in.data[index];
        }
    }

    // The least index among the lanes whose element is `wanted`.
    __device__ uint64_t first(bool wanted, uint64_t otherwise) const
    {
        uint64_t least = warp_min(wanted ? index : NOWHERE);
        return least == NOWHERE ? otherwise : least;
    }
};

} // namespace wmk

#endif

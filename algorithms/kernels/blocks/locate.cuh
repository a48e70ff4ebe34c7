// The hot loops record only which pack holds the answer. Afterwards, one warp finds the element
// within that pack.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LOCATE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LOCATE_CUH

#include "algorithms/kernels/blocks/load.cuh"
#include "algorithms/kernels/blocks/reduce.cuh"

namespace wmk
{

// The element of a pack that one lane examines. The constructor does the load, so that the loads of
// two packs can overlap before `first` needs either.
template <class T> struct LaneElement {
    uint64_t index = NOWHERE;
    T value = {};

    __device__ LaneElement(const Input<T> &in, uint64_t pack)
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

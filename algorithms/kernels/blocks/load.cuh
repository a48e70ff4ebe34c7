// Reads an array of any length and alignment as packs, without touching a byte outside it.
#ifndef ALGORITHMS_KERNELS_BLOCKS_LOAD_CUH
#define ALGORITHMS_KERNELS_BLOCKS_LOAD_CUH

#include "algorithms/kernels/blocks/pack.cuh"
#include "algorithms/kernels/kernels.h"

namespace wmk
{

// Pack 0 starts `lead` elements before the array. Where a pack reaches past either end it repeats
// the element at that end, which changes no search and no extremum.
template <class T> struct Input {
    const T *data;
    uint64_t count;
    uint64_t direct_packs; // the number of whole packs that one aligned load can read
    unsigned lead;
    bool evict_first, fetch_ahead;

    // Packs start at the elements where `guide` is aligned to 16 bytes, so that pack k of two
    // arrays holds the same indices.
    Input(const void *elements, uint64_t length, const void *guide, int load_policy)
        : data(static_cast<const T *>(elements)), count(length),
          lead(reinterpret_cast<uintptr_t>(guide) % PACK_BYTES / sizeof(T)),
          evict_first(load_policy == WMK_LOAD_EVICT_FIRST),
          fetch_ahead(load_policy == WMK_LOAD_AHEAD)
    {
        uint64_t end = (lead + count) / PER_PACK<T>;
        direct_packs = skew() == 0 && end > 0 ? end - (lead > 0) : 0;
    }

    __host__ __device__ unsigned skew() const
    {
        return (reinterpret_cast<uintptr_t>(data) - lead * sizeof(T)) % PACK_BYTES;
    }

    __host__ __device__ uint64_t packs() const
    {
        return count == 0 ? 0 : (lead + count + PER_PACK<T> - 1) / PER_PACK<T>;
    }

    // The index of an element of a pack. Before the array it wraps round to a huge number, so one
    // comparison with `count` tests both ends.
    __device__ uint64_t index(uint64_t pack, unsigned slot = 0) const
    {
        return pack * PER_PACK<T> + slot - lead;
    }

    __device__ uint64_t nearest_index(uint64_t pack, unsigned slot) const
    {
        uint64_t wanted = index(pack, slot);
        return wanted < count ? wanted : static_cast<int64_t>(wanted) < 0 ? 0 : count - 1;
    }

    // True if the pack has a whole pack on either side. It can then be put together from two
    // aligned loads, however the array is aligned.
    __device__ bool is_inner(uint64_t pack) const
    {
        return index(pack - 1) < count && index(pack + 2) <= count;
    }

    __device__ bool is_direct(uint64_t pack) const
    {
        return pack - (lead > 0) < direct_packs;
    }

    // A bit for each of the pack's elements that lies in the array.
    __device__ unsigned real_slots(uint64_t pack) const
    {
        uint64_t start = pack * PER_PACK<T>;
        uint64_t left = lead + count > start ? lead + count - start : 0;
        unsigned slots = (1U << (left < PER_PACK<T> ? left : PER_PACK<T>)) - 1;
        return pack == 0 ? slots >> lead << lead : slots;
    }

    // The last 16-byte boundary at or before the start of this pack.
    __device__ const Pack *aligned(uint64_t pack) const
    {
        const char *start = reinterpret_cast<const char *>(data - lead) - skew();
        return reinterpret_cast<const Pack *>(start) + pack;
    }
};

template <class T> __device__ Pack load_inner(const Input<T> &in, uint64_t pack)
{
    return straddle(__ldg(in.aligned(pack)), __ldg(in.aligned(pack + 1)), in.skew());
}

// Loads a misaligned pack, or one at an end of the array. It is not inlined, so that these rare
// cases take no registers from the hot loop.
template <class T> __device__ __noinline__ Pack load_indirect(Input<T> in, uint64_t pack)
{
    if (in.is_inner(pack))
        return load_inner(in, pack);
    Elements<T> elements = {};
    if (pack < in.packs()) {
#pragma unroll
        for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
            elements.at[slot] = in.data[in.nearest_index(pack, slot)];
    } else if (in.count > 0) {
        // Most of a last tile may lie past the end, so this case is kept cheap.
        for (T &element : elements.at)
            element = in.data[in.count - 1];
    }
    return bit_cast<Pack>(elements);
}

// The indices of the PACKS packs that one thread loads of a tile. A tile is what a block loads at
// once, and each warp's part of it is contiguous.
template <int PACKS> struct Share {
    uint64_t first;

    __device__ explicit Share(unsigned tile)
        : first(uint64_t{tile} * (blockDim.x * PACKS) + (warp() * WARP_SIZE * PACKS + lane()))
    {
    }

    __device__ uint64_t operator[](int k) const
    {
        return first + k * WARP_SIZE;
    }

    template <class T> __device__ bool is_direct(const Input<T> &in) const
    {
        return in.is_direct(first) && in.is_direct((*this)[PACKS - 1]);
    }
};

template <class T, int PACKS>
__device__ void load_direct(const Input<T> &in, Share<PACKS> share, Pack (&packs)[PACKS])
{
    const Pack *first = in.aligned(share.first);
    if (in.evict_first) {
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            packs[k] = __ldcs(first + k * WARP_SIZE);
    } else {
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            packs[k] = __ldg(first + k * WARP_SIZE);
    }
}

template <class T, int PACKS>
__device__ void load(const Input<T> &in, Share<PACKS> share, Pack (&packs)[PACKS])
{
    if (share.is_direct(in)) {
        load_direct(in, share, packs);
    } else {
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            packs[k] =
                in.is_direct(share[k]) ? __ldg(in.aligned(share[k])) : load_indirect(in, share[k]);
    }
}

} // namespace wmk

#endif

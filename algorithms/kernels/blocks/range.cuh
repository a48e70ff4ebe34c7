// The predicate of find_if and copy_if.
#ifndef ALGORITHMS_KERNELS_BLOCKS_RANGE_CUH
#define ALGORITHMS_KERNELS_BLOCKS_RANGE_CUH

#include "algorithms/kernels/blocks/pack.cuh"
#include "algorithms/kernels/kernels.h"

namespace wmk
{

constexpr uint32_t BYTE_SIGNS = 0x80808080;

// Each byte's top bit says whether a >= b for that pair of signed bytes.
__device__ inline uint32_t bytes_at_least(uint32_t a, uint32_t b)
{
    uint32_t if_signs_agree = (a | BYTE_SIGNS) - (b & ~BYTE_SIGNS);
    return (~a & b) | (~(a ^ b) & if_signs_agree);
}

template <class T> struct Range {
    T low, high;
    unsigned flipped_slots;

    explicit Range(const wmk_range &range)
        : flipped_slots(range.outside ? (1U << PER_PACK<T>)-1 : 0)
    {
        if constexpr (std::is_floating_point_v<T>) {
            low = static_cast<T>(range.low.real);
            high = static_cast<T>(range.high.real);
        } else {
            wm_i128 lowest = -static_cast<wm_i128>(~wm_u128{0} >> (129 - 8 * sizeof(T))) - 1;
            wm_i128 from = range.low.integer < lowest ? lowest : range.low.integer;
            wm_i128 to = range.high.integer > ~lowest ? ~lowest : range.high.integer;
            low = static_cast<T>(from <= to ? from : 1);
            high = static_cast<T>(from <= to ? to : 0);
        }
    }

    __device__ bool holds(T value) const
    {
        return is_between(value) != (flipped_slots != 0);
    }

    // A bit for each element that the range holds.
    __device__ unsigned slots(Pack pack) const
    {
        unsigned between = 0;
        if constexpr (sizeof(T) == 1) {
            between = byte_slots(pack.x, pack.y) >> 7 | byte_slots(pack.z, pack.w) << 1;
        } else {
            Elements<T> elements = unpack<T>(pack);
#pragma unroll
            for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
                if (is_between(elements.at[slot]))
                    between |= 1U << slot;
        }
        return between ^ flipped_slots;
    }

  private:
    __device__ bool is_between(T value) const
    {
        return low <= value && value <= high;
    }

    __device__ uint32_t bytes_between(uint32_t word) const
    {
        constexpr uint32_t EACH_BYTE = 0x01010101;
        return bytes_at_least(word, static_cast<uint8_t>(low) * EACH_BYTE) &
               bytes_at_least(static_cast<uint8_t>(high) * EACH_BYTE, word) & BYTE_SIGNS;
    }

    // A dot product gathers the eight top bits into bits 7 to 14.
    __device__ unsigned byte_slots(uint32_t first, uint32_t second) const
    {
        return __dp4a(bytes_between(second), 0x80402010U,
                      __dp4a(bytes_between(first), 0x08040201U, 0U));
    }
};

} // namespace wmk

#endif

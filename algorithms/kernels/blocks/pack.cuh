// A pack is the 16 bytes that a thread loads or stores at once.
#ifndef ALGORITHMS_KERNELS_BLOCKS_PACK_CUH
#define ALGORITHMS_KERNELS_BLOCKS_PACK_CUH

#include <cstring>
#include <type_traits>

#include "warpmark.h"

namespace wmk
{

using Pack = uint4;

constexpr unsigned PACK_BYTES = sizeof(Pack);
constexpr unsigned WARP_SIZE = 32;
constexpr unsigned ALL_LANES = ~0U;
constexpr unsigned MAX_BLOCK_SIZE = 1024;
constexpr uint64_t NOWHERE = UINT64_MAX;

template <class T> constexpr unsigned PER_PACK = PACK_BYTES / sizeof(T);

// An unsigned type that holds T's bits and fills whole registers.
template <class T>
using Bits = std::conditional_t<sizeof(T) <= 4, uint32_t,
                                std::conditional_t<sizeof(T) == 8, uint64_t, wm_u128>>;

template <class T> struct Elements {
    T at[PER_PACK<T>];
};

template <class To, class From> __device__ To bit_cast(const From &from)
{
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <class T> __device__ Elements<T> unpack(Pack pack)
{
    return bit_cast<Elements<T>>(pack);
}

// The pack that starts `bytes` (0 to 15) into `low` and runs on into `high`.
__device__ inline Pack straddle(Pack low, Pack high, unsigned bytes)
{
    uint32_t words[] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
    // These loops use conditional moves, because indexing by `bytes` would put the words in local
    // memory.
#pragma unroll
    for (int i = 0; i < 6; i++)
        words[i] = bytes & 8 ? words[i + 2] : words[i];
#pragma unroll
    for (int i = 0; i < 5; i++)
        words[i] = bytes & 4 ? words[i + 1] : words[i];
#pragma unroll
    for (int i = 0; i < 4; i++)
        words[i] = __funnelshift_r(words[i], words[i + 1], 8 * (bytes & 3));
    return {words[0], words[1], words[2], words[3]};
}

__device__ inline unsigned lane()
{
    return threadIdx.x % WARP_SIZE;
}

__device__ inline unsigned warp()
{
    return threadIdx.x / WARP_SIZE;
}

} // namespace wmk

#endif

#include "algorithms/kernels/map.cuh"

namespace wmk
{
namespace
{

template <class T> __device__ T subtract(T a, T b)
{
    if constexpr (std::is_floating_point_v<T>)
        return a - b;
    else
        return static_cast<T>(static_cast<Bits<T>>(a) - static_cast<Bits<T>>(b));
}

template <class T> __device__ Pack subtract_packs(Pack a, Pack b)
{
    if constexpr (sizeof(T) == 1) {
        return {__vsub4(a.x, b.x), __vsub4(a.y, b.y), __vsub4(a.z, b.z), __vsub4(a.w, b.w)};
    } else if constexpr (sizeof(T) == 2) {
        return {__vsub2(a.x, b.x), __vsub2(a.y, b.y), __vsub2(a.z, b.z), __vsub2(a.w, b.w)};
    } else {
        Elements<T> differences = unpack<T>(a);
#pragma unroll
        for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
            differences.at[slot] = subtract(differences.at[slot], unpack<T>(b).at[slot]);
        return bit_cast<Pack>(differences);
    }
}

// The element before the array counts as 0. Subtracting it leaves the first element as it is, even
// if that is -0.
template <class T> struct Difference {
    static constexpr bool LOOKS_BACK = true;

    __device__ static T element(const T *in, uint64_t index)
    {
        return subtract(in[index], element_before(in, index));
    }

    __device__ static Pack pack(Pack pack, T before)
    {
        Elements<T> earlier = {};
        earlier.at[PER_PACK<T> - 1] = before;
        return subtract_packs<T>(pack,
                                 straddle(bit_cast<Pack>(earlier), pack, PACK_BYTES - sizeof(T)));
    }
};

} // namespace
} // namespace wmk

using namespace wmk;

int wmk_adjacent_difference(const wmk_context *context, wm_type type, const void *in, void *out,
                            uint64_t count)
{
    Launch launch(context, wmk_adjacent_difference_tuned, type, count);
    WM_WITH_TYPE(type, T, return map<T, Difference<T>>(launch, in, out, count))
    return cudaErrorInvalidValue;
}

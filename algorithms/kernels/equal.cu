#include <cmath>

#include "algorithms/kernels/search.cuh"

namespace wmk
{
namespace
{

struct SameBits {
    __device__ bool operator()(Pack a, Pack b) const
    {
        return ((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z) | (a.w ^ b.w)) == 0;
    }
};

template <class T, class Agree> __device__ bool all_agree(Pack a, Pack b, Agree agree)
{
    bool all = true;
#pragma unroll
    for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
        all &= agree(unpack<T>(a).at[slot], unpack<T>(b).at[slot]);
    return all;
}

template <class T> struct SameNumbers {
    __device__ bool operator()(Pack a, Pack b) const
    {
        return all_agree<T>(a, b, [](T x, T y) { return x == y; });
    }
};

template <class T> struct Close {
    T epsilon;

    __device__ bool operator()(Pack a, Pack b) const
    {
        return all_agree<T>(a, b, [this](T x, T y) { return std::fabs(x - y) <= epsilon; });
    }
};

template <class T, int PACKS, class Match>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    equal_kernel(Queue queue, Input<T> a, Input<T> b, Match match, int64_t *result)
{
    FirstHit mismatch;
    bool holds_result = search<PACKS>(queue, mismatch, [&](Share<PACKS> share) {
        Pack left[PACKS];
        Pack right[PACKS];
        load(a, share, left);
        load(b, share, right);
        unsigned differing = 0;
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            differing |= match(left[k], right[k]) ? 0 : 1U << k;
        return differing;
    });
    if (holds_result && lane() == 0)
        *result = mismatch.pack == NOWHERE;
}

template <class T, class Match>
int equal(const Launch &launch, const void *a, const void *b, uint64_t count, Match match,
          int64_t *result)
{
    Input<T> left = launch.input<T>(a, count, a);
    Input<T> right = launch.input<T>(b, count, a);
    return launch.with_packs<4>([&](auto packs) {
        return launch.queued(equal_kernel<T, packs(), Match>, left.packs(), left, right, match,
                             result);
    });
}

} // namespace
} // namespace wmk

using namespace wmk;

int wmk_equal(const wmk_context *context, wm_type type, const void *a, const void *b,
              uint64_t count, int64_t *result)
{
    Launch launch(context, wmk_equal_tuned, type, count);
    if (type == WM_F32)
        return equal<float>(launch, a, b, count, SameNumbers<float>{}, result);
    if (type == WM_F64)
        return equal<double>(launch, a, b, count, SameNumbers<double>{}, result);
    return equal<uint8_t>(launch, a, b, count * wm_size_of(type), SameBits{}, result);
}

int wmk_equal_epsilon(const wmk_context *context, wm_type type, const void *a, const void *b,
                      uint64_t count, double epsilon, int64_t *result)
{
    Launch launch(context, wmk_equal_epsilon_tuned, type, count);
    if (type == WM_F32)
        return equal<float>(launch, a, b, count, Close<float>{static_cast<float>(epsilon)}, result);
    if (type == WM_F64)
        return equal<double>(launch, a, b, count, Close<double>{epsilon}, result);
    return cudaErrorInvalidValue;
}

// The first least element, the first greatest, or both in one pass.
#ifndef ALGORITHMS_KERNELS_EXTREMA_CUH
#define ALGORITHMS_KERNELS_EXTREMA_CUH

#include <cmath>

#include "algorithms/kernels/blocks/launch.cuh"
#include "algorithms/kernels/blocks/locate.cuh"

namespace wmk
{

enum class End { LEAST, GREATEST };

// Maps a value to an unsigned rank, such that the best value has the lowest rank: the least value
// for LEAST, and the greatest for GREATEST.
template <End END, class T> __device__ Bits<T> rank_of(T value)
{
    constexpr Bits<T> SIGN = Bits<T>{1} << (8 * sizeof(Bits<T>) - 1);
    if constexpr (std::is_floating_point_v<T>) {
        // Either sum turns -0 into 0.
        auto bits = bit_cast<Bits<T>>(END == End::LEAST ? T{0} + value : T{0} - value);
        return std::isnan(value) ? ~Bits<T>{0} : bits & SIGN ? ~bits : bits | SIGN;
    } else {
        return static_cast<Bits<T>>(value) ^ (END == End::LEAST ? SIGN : ~SIGN);
    }
}

template <End END, class T> __device__ T better(T a, T b)
{
    if constexpr (std::is_floating_point_v<T>)
        return END == End::LEAST ? std::fmin(a, b) : std::fmax(a, b);
    else
        return (END == End::LEAST ? b < a : b > a) ? b : a;
}

template <End END> __device__ uint32_t better_halves(uint32_t a, uint32_t b)
{
    return END == End::LEAST ? __vmins2(a, b) : __vmaxs2(a, b);
}

template <End END> __device__ uint32_t best_halves(Pack pack)
{
    return better_halves<END>(better_halves<END>(better_halves<END>(pack.x, pack.y), pack.z),
                              pack.w);
}

template <End END, class T> __device__ T best_in(Pack pack)
{
    if constexpr (sizeof(T) <= 2) {
        // One instruction compares two pairs of 16-bit numbers. The upper byte of each decides, so
        // 8-bit elements take two rounds: one as they are, and one shifted up by a byte.
        uint32_t halves = best_halves<END>(pack);
        if constexpr (sizeof(T) == 1)
            halves = better_halves<END>(
                halves, best_halves<END>({pack.x << 8, pack.y << 8, pack.z << 8, pack.w << 8}));
        int32_t top = better<END>(static_cast<int32_t>(halves), static_cast<int32_t>(halves << 16));
        return static_cast<T>(top >> (32 - 8 * sizeof(T)));
    } else {
        Elements<T> elements = unpack<T>(pack);
        T best = elements.at[0];
#pragma unroll
        for (unsigned slot = 1; slot < PER_PACK<T>; slot++)
            best = better<END>(best, elements.at[slot]);
        return best;
    }
}

// The best rank so far, and the first pack that has it. If no pack beats the worst rank, all
// elements tie, and index 0 is the answer.
template <class T> struct alignas(PACK_BYTES) BestPack {
    Bits<T> rank = ~Bits<T>{0};
    uint64_t pack = NOWHERE;

    __device__ void consider(Bits<T> later_rank, uint64_t later_pack)
    {
        if (later_rank < rank)
            *this = {later_rank, later_pack};
    }

    __device__ void merge(BestPack other)
    {
        if (other.rank < rank || (other.rank == rank && other.pack < pack))
            *this = other;
    }

    __device__ BestPack across_warp() const
    {
        Bits<T> best = warp_min(rank);
        return {best, warp_min(rank == best ? pack : NOWHERE)};
    }
};

template <class T, End... ENDS> struct BestPacks {
    static constexpr int COUNT = sizeof...(ENDS);
    BestPack<T> of[COUNT];

    __device__ void consider(Pack contents, uint64_t pack)
    {
        int i = 0;
        (of[i++].consider(rank_of<ENDS>(best_in<ENDS, T>(contents)), pack), ...);
    }

    __device__ void merge(BestPacks other)
    {
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            of[i].merge(other.of[i]);
    }

    __device__ BestPacks across_warp() const
    {
        BestPacks best;
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            best.of[i] = of[i].across_warp();
        return best;
    }

    __device__ void write_indices(const Input<T> &in, int64_t *result) const
    {
        constexpr End ends[] = {ENDS...};
        LaneElement<T> elements[] = {{in, of[0].pack}, {in, of[COUNT - 1].pack}};
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            T value = elements[i].value;
            Bits<T> rank =
                ends[i] == End::LEAST ? rank_of<End::LEAST>(value) : rank_of<End::GREATEST>(value);
            uint64_t index = elements[i].first(rank == of[i].rank, 0);
            if (lane() == 0)
                result[i] = static_cast<int64_t>(index);
        }
    }
};

template <class T, int PACKS, End... ENDS>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    extrema_kernel(Queue queue, Input<T> in, int64_t *result)
{
    BestPacks<T, ENDS...> best;
    queue.for_each<Claim::AHEAD>([&](unsigned tile) {
        Share<PACKS> share(tile);
        Pack packs[PACKS];
        load(in, share, packs);
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            best.consider(packs[k], share[k]);
        return false;
    });
    if (reduce_grid(best, queue.workspace))
        best.write_indices(in, result);
}

template <End... ENDS>
int extrema(const Launch &launch, wm_type type, const void *data, uint64_t count, int64_t *result)
{
    WM_WITH_TYPE(type, T, {
        Input<T> in = launch.input<T>(data, count, data);
        return launch.with_packs<8>([&](auto packs) {
            return launch.queued(extrema_kernel<T, packs(), ENDS...>, in.packs(), in, result);
        });
    })
    return cudaErrorInvalidValue;
}

} // namespace wmk

#endif

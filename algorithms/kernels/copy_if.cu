// One pass. Each warp packs what it keeps into shared memory while the block learns where its
// output starts, and then writes that out in whole packs.
#include "algorithms/kernels/blocks/launch.cuh"
#include "algorithms/kernels/blocks/look_back.cuh"
#include "algorithms/kernels/blocks/range.cuh"

namespace wmk
{

// A pack for each one in the tile, and one more, which `straddle` may read but not use.
extern __shared__ Pack staging[];

namespace
{

// The sum over this lane and those before it.
__device__ unsigned warp_scan(unsigned value)
{
#pragma unroll
    for (unsigned distance = 1; distance < WARP_SIZE; distance *= 2) {
        unsigned earlier = __shfl_up_sync(ALL_LANES, value, distance);
        value += lane() >= distance ? earlier : 0;
    }
    return value;
}

// Which elements a thread keeps, and where they go among those that its warp keeps.
template <class T, int PACKS> struct Selection {
    unsigned slots[PACKS];
    unsigned starts[PACKS];
    unsigned warp_count = 0;

    // Several packs' counts share a word, and so a scan.
    __device__ void place()
    {
        constexpr int FIELD_BITS = PER_PACK<T> * WARP_SIZE < 256 ? 8 : 16;
        constexpr int FIELDS = 32 / FIELD_BITS < PACKS ? 32 / FIELD_BITS : PACKS;
        constexpr unsigned FIELD_MASK = (1U << FIELD_BITS) - 1;
#pragma unroll
        for (int first = 0; first < PACKS; first += FIELDS) {
            unsigned counts = 0;
#pragma unroll
            for (int i = 0; i < FIELDS; i++)
                counts += __popc(slots[first + i]) << i * FIELD_BITS;
            unsigned ends = warp_scan(counts);
            unsigned totals = __shfl_sync(ALL_LANES, ends, WARP_SIZE - 1);
#pragma unroll
            for (int i = 0; i < FIELDS; i++) {
                starts[first + i] = warp_count + ((ends - counts) >> i * FIELD_BITS & FIELD_MASK);
                warp_count += totals >> i * FIELD_BITS & FIELD_MASK;
            }
        }
    }

    __device__ void gather(const Pack (&packs)[PACKS], T *kept) const
    {
#pragma unroll
        for (int k = 0; k < PACKS; k++) {
            Elements<T> elements = unpack<T>(packs[k]);
            T *next = kept + starts[k];
#pragma unroll
            for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
                if (slots[k] >> slot & 1)
                    *next++ = elements.at[slot];
        }
    }
};

template <class T, int PACKS>
__device__ Selection<T, PACKS> select(const Input<T> &in, Share<PACKS> share,
                                      const Pack (&packs)[PACKS], const Range<T> &range)
{
    Selection<T, PACKS> selection;
#pragma unroll
    for (int k = 0; k < PACKS; k++)
        selection.slots[k] = range.slots(packs[k]);
    if (!share.is_direct(in)) {
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            selection.slots[k] &= in.real_slots(share[k]);
    }
    selection.place();
    return selection;
}

// By one warp: elements up to the output's first 16-byte boundary, whole packs, and the rest.
template <class T> __device__ void write_out(const Pack *staged, unsigned count, T *out)
{
    unsigned head = -reinterpret_cast<uintptr_t>(out) % PACK_BYTES / sizeof(T);
    head = head < count ? head : count;
    unsigned packs = (count - head) / PER_PACK<T>;
    unsigned tail = head + packs * PER_PACK<T> + lane();
    Pack *whole = reinterpret_cast<Pack *>(out + head);
#pragma unroll 1
    for (unsigned pack = lane(); pack < packs; pack += WARP_SIZE)
        whole[pack] = straddle(staged[pack], staged[pack + 1], head * sizeof(T));
    const T *elements = reinterpret_cast<const T *>(staged);
    if (lane() < head)
        out[lane()] = elements[lane()];
    if (tail < count)
        out[tail] = elements[tail];
}

template <class T, int PACKS>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    copy_if_kernel(Input<T> in, Range<T> range, Ledger ledger, T *out, int64_t *result)
{
    __shared__ uint64_t of_warp[MAX_BLOCK_SIZE / WARP_SIZE]; // its count, then where it starts
    Share<PACKS> share(blockIdx.x);
    Pack packs[PACKS];
    load(in, share, packs);
    Selection<T, PACKS> selection = select(in, share, packs, range);
    if (lane() == 0)
        of_warp[warp()] = selection.warp_count;
    __syncthreads();

    // Later tiles wait for this count, so it goes out before anything else is done.
    unsigned warp_start = 0;
    unsigned tile_count = 0;
    if (warp() == 0) {
        unsigned count = lane() < blockDim.x / WARP_SIZE ? of_warp[lane()] : 0;
        unsigned end = warp_scan(count);
        warp_start = end - count;
        tile_count = __shfl_sync(ALL_LANES, end, WARP_SIZE - 1);
        ledger.post(blockIdx.x, Ledger::OWN_COUNT, tile_count);
    }
    Pack *staged = staging + warp() * WARP_SIZE * PACKS;
    selection.gather(packs, reinterpret_cast<T *>(staged));
    if (warp() == 0) {
        uint64_t tile_start = ledger.total_before(blockIdx.x);
        ledger.post(blockIdx.x, Ledger::RUNNING_TOTAL, tile_start + tile_count);
        of_warp[lane()] = tile_start + warp_start;
        if (blockIdx.x == gridDim.x - 1 && lane() == 0)
            *result = static_cast<int64_t>(tile_start + tile_count);
    }
    __syncthreads();
    write_out(staged, selection.warp_count, out + of_warp[warp()]);
}

template <class T, int PACKS>
cudaError_t copy_if(const Launch &launch, Input<T> in, Range<T> range, T *out, int64_t *result)
{
    uint64_t tiles = std::max<uint64_t>(launch.tiles(in.packs()), 1);
    Workspace *workspace = launch.workspace(sizeof(Workspace) + tiles * sizeof(uint64_t));
    if (!workspace)
        return cudaErrorInvalidValue;
    uint64_t *entries = workspace->slots<uint64_t>();
    cudaError_t status = launch.zero(entries, tiles * sizeof *entries);
    if (status != cudaSuccess)
        return status;
    return launch.blocks(copy_if_kernel<T, PACKS>, tiles,
                         size_t{launch.packs_per_tile() + 1} * PACK_BYTES, in, range,
                         Ledger{entries}, out, result);
}

} // namespace
} // namespace wmk

using namespace wmk;

int wmk_copy_if(const wmk_context *context, wm_type type, const void *in, void *out, uint64_t count,
                const wmk_range *range, int64_t *result)
{
    Launch launch(context, wmk_copy_if_tuned, type, count);
    WM_WITH_TYPE(type, T, {
        return launch.with_packs<8>([&](auto packs) {
            return copy_if<T, packs()>(launch, launch.input<T>(in, count, in), Range<T>(*range),
                                       static_cast<T *>(out), result);
        });
    })
    return cudaErrorInvalidValue;
}

// One pass. Each warp packs what it keeps of a tile into shared memory, and writes that out a tile
// later. By then the earlier tiles have posted their counts, so a block seldom waits for another.
#include "algorithms/kernels/blocks/launch.cuh"
#include "algorithms/kernels/blocks/range.cuh"
#include "algorithms/kernels/blocks/tile_counts.cuh"

namespace wmk
{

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

// A warp's share of a tile, and one more pack, which `straddle` may read but not use.
template <int PACKS> constexpr unsigned STAGING_PACKS = WARP_SIZE *PACKS + 1;

// A thread's packs, and which of their elements it keeps.
template <class T, int PACKS> struct Selection {
    Pack packs[PACKS];
    unsigned slots[PACKS];

    __device__ Selection(const Input<T> &in, Share<PACKS> share, const Range<T> &range)
    {
        load(in, share, packs);
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            slots[k] = range.slots(packs[k]);
        if (!share.is_direct(in)) {
#pragma unroll
            for (int k = 0; k < PACKS; k++)
                slots[k] &= in.real_slots(share[k]);
        }
    }

    __device__ unsigned warp_count() const
    {
        unsigned count = 0;
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            count += __popc(slots[k]);
        return warp_sum(count);
    }

    // Writes the elements that the warp keeps, without gaps. The counts of several packs are fields
    // of one word, so that one scan serves them all.
    __device__ void gather(T *kept) const
    {
        constexpr int FIELD_BITS = PER_PACK<T> * WARP_SIZE < 256 ? 8 : 16;
        constexpr int FIELDS = std::min(32 / FIELD_BITS, PACKS);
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
                gather_pack(first + i, kept + ((ends - counts) >> i * FIELD_BITS & FIELD_MASK));
                kept += totals >> i * FIELD_BITS & FIELD_MASK;
            }
        }
    }

    __device__ void gather_pack(int k, T *next) const
    {
        Elements<T> elements = unpack<T>(packs[k]);
#pragma unroll
        for (unsigned slot = 0; slot < PER_PACK<T>; slot++)
            if (slots[k] >> slot & 1)
                *next++ = elements.at[slot];
    }
};

// One warp writes its output in three parts: single elements up to the first 16-byte boundary,
// whole packs, and the remaining elements.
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

// The values that a block's warps exchange through shared memory at a barrier.
struct Exchange {
    uint64_t parts_of_total[MAX_BLOCK_SIZE / WARP_SIZE];
    unsigned counts[MAX_BLOCK_SIZE / WARP_SIZE];
    unsigned claimed;
};

// With a block for each tile, this relies on blocks starting in order.
__device__ unsigned first_tile(Queue queue, Exchange &exchange)
{
    if (!queue.has_more())
        return blockIdx.x;
    if (threadIdx.x == 0)
        exchange.claimed = queue.claim_any();
    __syncthreads();
    return exchange.claimed;
}

// A warp's elements that wait in shared memory.
struct PendingOutput {
    unsigned tile = 0;
    unsigned count = 0;
    unsigned offset = 0; // of this warp's elements within the tile's output
    unsigned tiles_summed = 0;
    uint64_t total = 0; // of those tiles

    // Every thread of the block must call this, since it contains a barrier.
    template <class T>
    __device__ void write(TileCounts tile_counts, Exchange &exchange, const Pack *staged, T *out)
    {
        uint64_t part = tile_counts.part_of_total(tiles_summed, tile);
        if (lane() == 0)
            exchange.parts_of_total[warp()] = part;
        __syncthreads();
        total += warp_sum(lane() < blockDim.x / WARP_SIZE ? exchange.parts_of_total[lane()] : 0);
        tiles_summed = tile;
        write_out(staged, count, out + total + offset);
        __syncwarp();
    }
};

template <class T, int PACKS>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    copy_if_kernel(Queue queue, Input<T> in, Range<T> range, T *out, int64_t *result)
{
    __shared__ Exchange exchanges[2];
    TileCounts tile_counts = {queue.workspace->slots<unsigned>()};
    Pack *staged = staging + warp() * STAGING_PACKS<PACKS>;
    PendingOutput pending;
    unsigned turn = 0;
    for (unsigned tile = first_tile(queue, exchanges[1]); tile < queue.tiles; turn ^= 1) {
        Exchange &exchange = exchanges[turn];
        Selection<T, PACKS> selection(in, Share<PACKS>(tile), range);
        unsigned count = selection.warp_count();
        tile_counts.post(tile, count);
        if (lane() == 0)
            exchange.counts[warp()] = count;
        // The last warp makes the claim, since it has the fewest tile counts to read.
        if (threadIdx.x == blockDim.x - 1)
            exchange.claimed = queue.has_more() ? queue.claim_any() : queue.tiles;
        pending.write(tile_counts, exchange, staged, out);

        selection.gather(reinterpret_cast<T *>(staged));
        pending.tile = tile;
        pending.count = count;
        pending.offset = warp_sum(lane() < warp() ? exchange.counts[lane()] : 0);
        tile = exchange.claimed;
    }
    pending.write(tile_counts, exchanges[turn], staged, out);
    if (pending.tile == queue.tiles - 1 && threadIdx.x == blockDim.x - 1)
        *result = static_cast<int64_t>(pending.total + pending.offset + pending.count);
}

template <class T, int PACKS>
cudaError_t copy_if(Launch launch, Input<T> in, Range<T> range, T *out, int64_t *result)
{
    auto kernel = copy_if_kernel<T, PACKS>;
    uint64_t packs = std::max<uint64_t>(in.packs(), 1); // even an empty array has a result
    size_t counts_bytes = launch.tiles(packs) * sizeof(unsigned);
    Workspace *workspace = launch.workspace(sizeof(Workspace) + counts_bytes);
    if (!workspace)
        return cudaErrorInvalidValue;
    cudaError_t status = launch.share_memory(kernel, STAGING_PACKS<PACKS> * PACK_BYTES);
    if (status == cudaSuccess)
        status = launch.zero(workspace->slots<unsigned>(), counts_bytes);
    return status == cudaSuccess ? launch.queued(kernel, packs, in, range, out, result) : status;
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

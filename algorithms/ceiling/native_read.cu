#include "algorithms/ceiling/problem.h"
#include "algorithms/kernels/adapter.cuh"
#include "algorithms/kernels/blocks/launch.cuh"
#include "algorithms/kernels/blocks/reduce.cuh"

using namespace wmk;

namespace
{

struct Sum {
    uint64_t total = 0;

    __device__ void add(Pack pack)
    {
        constexpr unsigned ONES = 0x01010101;
        total += __dp4a(pack.x, ONES,
                        __dp4a(pack.y, ONES, __dp4a(pack.z, ONES, __dp4a(pack.w, ONES, 0U))));
    }

    __device__ void merge(Sum other)
    {
        total += other.total;
    }

    __device__ Sum across_warp() const
    {
        return {warp_sum(total)};
    }
};

// A pack that reaches past the array repeats the byte at that end. The sum must leave those out.
__device__ __noinline__ Pack without_repeats(Pack pack, unsigned real_slots)
{
    Elements<uint8_t> bytes = unpack<uint8_t>(pack);
#pragma unroll
    for (unsigned slot = 0; slot < PACK_BYTES; slot++)
        if (!(real_slots >> slot & 1))
            bytes.at[slot] = 0;
    return bit_cast<Pack>(bytes);
}

template <int PACKS>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    read_kernel(Queue queue, Input<uint8_t> in, int64_t *result)
{
    Sum sum;
    queue.for_each<Claim::AHEAD>([&](unsigned tile) {
        Share<PACKS> share(tile);
        Pack packs[PACKS];
        load(in, share, packs);
        bool whole = share.is_direct(in);
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            sum.add(whole ? packs[k] : without_repeats(packs[k], in.real_slots(share[k])));
        return false;
    });
    if (reduce_grid(sum, queue.workspace) && lane() == 0)
        *result = static_cast<int64_t>(sum.total);
}

uint64_t bytes;

void prepare(wm_row *row)
{
    native::prepare_reduce(row);
    bytes = bytes_to_read(row);
}

int call(const wmk_context *context, wm_row *row)
{
    Launch launch(context, nullptr, row->type, row->elements);
    Input<uint8_t> in = launch.input<uint8_t>(row->in[0], bytes, row->in[0]);
    return launch.with_packs<8>([&](auto packs) {
        return launch.queued(read_kernel<packs()>, in.packs(), in, answer(row));
    });
}

const wm_tuned tuned[] = {
#include "algorithms/kernels/tuned/native.bench.ceiling.read.base.inc"
    {}};

} // namespace

WM_BENCHMARK(.problem = &ceiling_read_problem, .run = native::run<call>, .prepare = prepare,
             .axes = native::reduce_axes, .tuned = tuned);

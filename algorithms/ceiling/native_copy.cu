// Shares no device code with wmk_copy, which is measured against it.
#include "algorithms/ceiling/problem.h"
#include "algorithms/kernels/adapter.cuh"
#include "algorithms/kernels/blocks/launch.cuh"

namespace
{

template <class Word, int WORDS>
__global__ void __launch_bounds__(wmk::MAX_BLOCK_SIZE)
    copy_kernel(const Word *in, Word *out, uint64_t count, bool evict_first)
{
    uint64_t first = uint64_t{blockIdx.x} * blockDim.x * WORDS + threadIdx.x;
    Word words[WORDS] = {};
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        if (uint64_t i = first + k * blockDim.x; i < count)
            words[k] = evict_first ? __ldcs(in + i) : __ldg(in + i);
#pragma unroll
    for (int k = 0; k < WORDS; k++)
        if (uint64_t i = first + k * blockDim.x; i < count)
            out[i] = words[k];
}

template <class Word>
int copy_words(const wmk_context *context, wm_row *row, uint64_t offset, uint64_t count)
{
    wmk::Launch launch(context, nullptr, row->type, row->elements);
    return launch.with_packs<8>([&](auto words) {
        return launch.blocks(copy_kernel<Word, words()>, launch.tiles(count),
                             static_cast<const Word *>(row->in[0]) + offset,
                             static_cast<Word *>(row->out[0]) + offset, count,
                             context->settings->load_policy == WMK_LOAD_EVICT_FIRST);
    });
}

// Only whole, aligned packs matter for the ceiling, so anything else is copied byte by byte.
int call(const wmk_context *context, wm_row *row)
{
    uintptr_t both =
        reinterpret_cast<uintptr_t>(row->in[0]) | reinterpret_cast<uintptr_t>(row->out[0]);
    uint64_t packs = both % wmk::PACK_BYTES ? 0 : bytes_to_copy(row) / wmk::PACK_BYTES;
    uint64_t done = packs * wmk::PACK_BYTES;
    int status = copy_words<wmk::Pack>(context, row, 0, packs);
    if (status == cudaSuccess && done < bytes_to_copy(row))
        status = copy_words<uint8_t>(context, row, done, bytes_to_copy(row) - done);
    return status;
}

constexpr wm_axis axes[] = {WMK_TILE_AXES("4,8,2,1", "0,1"), WM_AXES_END};

const wm_tuned tuned[] = {
#include "algorithms/kernels/tuned/native.bench.ceiling.copy.base.inc"
    {}};

} // namespace

WM_BENCHMARK(.problem = &ceiling_copy_problem, .run = native::run<call>,
             .prepare = native::prepare_map, .axes = axes, .tuned = tuned);

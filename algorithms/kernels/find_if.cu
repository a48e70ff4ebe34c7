#include "algorithms/kernels/blocks/locate.cuh"
#include "algorithms/kernels/blocks/range.cuh"
#include "algorithms/kernels/search.cuh"

namespace wmk
{
namespace
{

template <class T, int PACKS>
__global__ void __launch_bounds__(MAX_BLOCK_SIZE)
    find_if_kernel(Queue queue, Input<T> in, Range<T> range, int64_t *result)
{
    FirstHit match;
    bool holds_result = search<PACKS>(queue, match, [&](Share<PACKS> share) {
        Pack packs[PACKS];
        load(in, share, packs);
        unsigned matching = 0;
#pragma unroll
        for (int k = 0; k < PACKS; k++)
            matching |= range.slots(packs[k]) ? 1U << k : 0;
        return matching;
    });
    if (!holds_result)
        return;
    LaneElement<T> element(in, match.pack);
    uint64_t index = element.first(range.holds(element.value), in.count);
    if (lane() == 0)
        *result = static_cast<int64_t>(index);
}

} // namespace
} // namespace wmk

using namespace wmk;

int wmk_find_if(const wmk_context *context, wm_type type, const void *in, uint64_t count,
                const wmk_range *range, int64_t *result)
{
    Launch launch(context, wmk_find_if_tuned, type, count);
    WM_WITH_TYPE(type, T, {
        Input<T> input = launch.input<T>(in, count, in);
        return launch.with_packs<4>([&](auto packs) {
            return launch.queued(find_if_kernel<T, packs()>, input.packs(), input, Range<T>(*range),
                                 result);
        });
    })
    return cudaErrorInvalidValue;
}

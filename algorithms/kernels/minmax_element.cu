#include "algorithms/kernels/extrema.cuh"

using namespace wmk;

int wmk_minmax_element(const wmk_context *context, wm_type type, const void *in, uint64_t count,
                       int64_t result[2])
{
    Launch launch(context, wmk_minmax_element_tuned, type, count);
    return extrema<End::LEAST, End::GREATEST>(launch, type, in, count, result);
}

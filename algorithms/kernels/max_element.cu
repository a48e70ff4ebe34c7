#include "algorithms/kernels/extrema.cuh"

using namespace wmk;

int wmk_max_element(const wmk_context *context, wm_type type, const void *in, uint64_t count,
                    int64_t *result)
{
    Launch launch(context, wmk_max_element_tuned, type, count);
    return extrema<End::GREATEST>(launch, type, in, count, result);
}

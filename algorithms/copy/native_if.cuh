#ifndef ALGORITHMS_COPY_NATIVE_IF_CUH
#define ALGORITHMS_COPY_NATIVE_IF_CUH

#include <cmath>

#include "algorithms/copy/problem.h"
#include "algorithms/kernels/adapter.cuh"

static wmk_range kept;

// The kernel takes a closed range, so "below the threshold" becomes "at most the value just below
// it".
static void prepare(wm_row *row)
{
    wm_value threshold = copy_if_threshold(row);
    kept.low = {wm_lowest(row->type).integer, -INFINITY};
    kept.high.real = row->type == WM_F32
                         ? std::nextafterf(static_cast<float>(threshold.real), -INFINITY)
                         : std::nextafter(threshold.real, -HUGE_VAL);
    if (threshold.integer > kept.low.integer)
        kept.high.integer = threshold.integer - 1;
    else
        kept.high.integer = kept.low.integer++; // an empty range
    native::prepare_reduce(row);
}

static int call(const wmk_context *context, wm_row *row)
{
    return wmk_copy_if(context, row->type, row->in[0], row->out[0], row->elements, &kept,
                       static_cast<int64_t *>(row->out[1]));
}

#endif

#ifndef ALGORITHMS_MIN_ELEMENT_NATIVE_CALL_CUH
#define ALGORITHMS_MIN_ELEMENT_NATIVE_CALL_CUH

#include "algorithms/kernels/adapter.cuh"
#include "algorithms/min_element/problem.h"

static int call(const wmk_context *context, wm_row *row)
{
    return wmk_min_element(context, row->type, row->in[0], row->elements, answer(row));
}

#endif

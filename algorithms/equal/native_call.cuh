#ifndef ALGORITHMS_EQUAL_NATIVE_CALL_CUH
#define ALGORITHMS_EQUAL_NATIVE_CALL_CUH

#include "algorithms/equal/problem.h"
#include "algorithms/kernels/adapter.cuh"

static int call(const wmk_context *context, wm_row *row)
{
    return wmk_equal(context, row->type, row->in[0], row->in[1], row->elements, answer(row));
}

#endif

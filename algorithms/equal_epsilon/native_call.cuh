#ifndef ALGORITHMS_EQUAL_EPSILON_NATIVE_CALL_CUH
#define ALGORITHMS_EQUAL_EPSILON_NATIVE_CALL_CUH

#include "algorithms/equal_epsilon/problem.h"
#include "algorithms/kernels/adapter.cuh"

static int call(const wmk_context *context, wm_row *row)
{
    return wmk_equal_epsilon(context, row->type, row->in[0], row->in[1], row->elements,
                             EQUAL_EPSILON, answer(row));
}

#endif

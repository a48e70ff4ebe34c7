#ifndef ALGORITHMS_FIND_IF_NATIVE_CALL_CUH
#define ALGORITHMS_FIND_IF_NATIVE_CALL_CUH

#include "algorithms/find_if/problem.h"
#include "algorithms/kernels/adapter.cuh"

static int call(const wmk_context *context, wm_row *row)
{
    wmk_range needle = {find_if_needle(row->type), find_if_needle(row->type), false};
    return wmk_find_if(context, row->type, row->in[0], row->elements, &needle, answer(row));
}

#endif

#include "algorithms/adjacent_difference/problem.h"
#include "algorithms/kernels/adapter.cuh"

static int call(const wmk_context *context, wm_row *row)
{
    return wmk_adjacent_difference(context, row->type, row->in[0], row->out[0], row->elements);
}

WM_BENCHMARK(.problem = &adjacent_difference_problem, .run = native::run<call>,
             .prepare = native::prepare_map, .axes = native::map_axes,
             .tuned = wmk_adjacent_difference_tuned);

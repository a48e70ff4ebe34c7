#include "algorithms/common/needle.cuh"
#include "algorithms/common/thrust.cuh"
#include "algorithms/find_if/problem.h"

#include <thrust/find.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    const T *end = values + row->elements;
    *answer(row) = thrust::find_if(policy(row), values, end, is_needle<T>(row)) - values;
}

WM_BENCHMARK(.problem = &find_if_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

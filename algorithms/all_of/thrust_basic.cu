#include "algorithms/all_of/problem.h"
#include "algorithms/common/needle.cuh"
#include "algorithms/common/thrust.cuh"

#include <thrust/logical.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    const T *end = values + row->elements;
    *answer(row) = thrust::all_of(policy(row), values, end, is_needle<T, false>(row));
}

WM_BENCHMARK(.problem = &all_of_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

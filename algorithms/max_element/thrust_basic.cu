#include "algorithms/common/thrust.cuh"
#include "algorithms/max_element/problem.h"

#include <thrust/extrema.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    *answer(row) = thrust::max_element(policy(row), values, values + row->elements) - values;
}

WM_BENCHMARK(.problem = &max_element_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

#include "algorithms/common/thrust.cuh"
#include "algorithms/minmax_element/problem.h"

#include <thrust/extrema.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    auto found = thrust::minmax_element(policy(row), values, values + row->elements);
    answer(row)[0] = found.first - values;
    answer(row)[1] = found.second - values;
}

WM_BENCHMARK(.problem = &minmax_element_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

#include "algorithms/adjacent_difference/problem.h"
#include "algorithms/common/thrust.cuh"

#include <thrust/adjacent_difference.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    thrust::adjacent_difference(policy(row), values, values + row->elements, wm::out<T>(row, 0));
}

WM_BENCHMARK(.problem = &adjacent_difference_problem, .run = WM_TYPED(run),
             .flags = WM_SYNCHRONIZES);

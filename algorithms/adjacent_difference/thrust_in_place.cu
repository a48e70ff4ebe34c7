#include "algorithms/adjacent_difference/problem.h"
#include "algorithms/common/thrust.cuh"

#include <thrust/adjacent_difference.h>

template <class T> static void run(wm_row *row)
{
    T *values = wm::out<T>(row, 0);
    thrust::adjacent_difference(policy(row), values, values + row->elements, values);
}

WM_BENCHMARK(.problem = &adjacent_difference_problem, .run = WM_TYPED(run),
             .flags = WM_SYNCHRONIZES | WM_IN_PLACE);

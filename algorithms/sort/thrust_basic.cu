#include "algorithms/common/thrust.cuh"
#include "algorithms/sort/problem.h"

#include <thrust/sort.h>

template <class T> static void run(wm_row *row)
{
    T *values = wm::out<T>(row, 0);
    thrust::sort(policy(row), values, values + row->elements);
}

WM_BENCHMARK(.problem = &sort_problem, .run = WM_TYPED(run),
             .flags = WM_SYNCHRONIZES | WM_IN_PLACE);

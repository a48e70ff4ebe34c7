#include "algorithms/common/thrust.cuh"
#include "algorithms/copy/problem.h"

#include <thrust/copy.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    thrust::copy(policy(row), values, values + row->elements, wm::out<T>(row, 0));
}

WM_BENCHMARK(.problem = &copy_problem, .run = WM_TYPED(run), .flags = WM_SYNCHRONIZES);

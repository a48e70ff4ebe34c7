#include "algorithms/common/thrust.cuh"
#include "algorithms/scan/problem.h"

#include <thrust/scan.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    thrust::inclusive_scan(policy(row), values, values + row->elements, wm::out<T>(row, 0));
}

WM_BENCHMARK(.problem = &scan_problem, .run = WM_TYPED(run), .flags = WM_SYNCHRONIZES);

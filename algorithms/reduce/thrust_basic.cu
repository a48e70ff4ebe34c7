#include "algorithms/common/thrust.cuh"
#include "algorithms/reduce/problem.h"

#include <thrust/reduce.h>

template <class T> static void run(wm_row *row)
{
    const T *terms = wm::in<T>(row, 0);
    *wm::out<T>(row, 0) = thrust::reduce(policy(row), terms, terms + row->elements);
}

WM_BENCHMARK(.problem = &reduce_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

#include "algorithms/common/thrust.cuh"
#include "algorithms/equal/problem.h"

#include <thrust/equal.h>

template <class T> static void run(wm_row *row)
{
    const T *left = wm::in<T>(row, 0);
    *answer(row) = thrust::equal(policy(row), left, left + row->elements, wm::in<T>(row, 1));
}

WM_BENCHMARK(.problem = &equal_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

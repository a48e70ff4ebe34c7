#include "algorithms/common/thrust.cuh"
#include "algorithms/mismatch/problem.h"

#include <thrust/mismatch.h>

template <class T> static void run(wm_row *row)
{
    const T *left = wm::in<T>(row, 0);
    auto found = thrust::mismatch(policy(row), left, left + row->elements, wm::in<T>(row, 1));
    *answer(row) = found.first - left;
}

WM_BENCHMARK(.problem = &mismatch_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

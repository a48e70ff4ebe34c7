#include "algorithms/common/thrust.cuh"
#include "algorithms/equal_epsilon/is_close.cuh"

#include <thrust/equal.h>

template <class T> static void run(wm_row *row)
{
    const T *left = wm::in<T>(row, 0);
    *answer(row) =
        thrust::equal(policy(row), left, left + row->elements, wm::in<T>(row, 1), is_close<T>{});
}

WM_BENCHMARK(.problem = &equal_epsilon_problem, .run = WM_TYPED_FOR(run, float, double),
             .flags = RETURNS_TO_HOST);

// One reduction over everything: no early exit.
#include "algorithms/common/pairs.cuh"
#include "algorithms/equal_epsilon/is_close.cuh"

#include <thrust/count.h>

template <class T> static void run(wm_row *row)
{
    auto first = pairs<T>(row);
    pair_differs<is_close<T>> differs{};
    *answer(row) = thrust::count_if(policy(row), first, first + row->elements, differs) == 0;
}

WM_BENCHMARK(.problem = &equal_epsilon_problem, .run = WM_TYPED_FOR(run, float, double),
             .flags = RETURNS_TO_HOST);

// One reduction over everything: no early exit.
#include "algorithms/common/pairs.cuh"
#include "algorithms/equal/problem.h"

#include <cuda/std/functional>
#include <thrust/count.h>

template <class T> static void run(wm_row *row)
{
    auto first = pairs<T>(row);
    pair_differs<cuda::std::equal_to<T>> differs{};
    *answer(row) = thrust::count_if(policy(row), first, first + row->elements, differs) == 0;
}

WM_BENCHMARK(.problem = &equal_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

#include "algorithms/common/pairs.cuh"
#include "algorithms/equal/problem.h"

#include <cuda/std/functional>
#include <thrust/logical.h>

template <class T> static void run(wm_row *row)
{
    auto first = pairs<T>(row);
    pair_matches<cuda::std::equal_to<T>> matches{};
    *answer(row) = thrust::all_of(policy(row), first, first + row->elements, matches);
}

WM_BENCHMARK(.problem = &equal_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

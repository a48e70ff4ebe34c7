#include "algorithms/common/pairs.cuh"
#include "algorithms/equal_epsilon/is_close.cuh"

#include <thrust/logical.h>

template <class T> static void run(wm_row *row)
{
    auto first = pairs<T>(row);
    pair_matches<is_close<T>> matches{};
    *answer(row) = thrust::all_of(policy(row), first, first + row->elements, matches);
}

WM_BENCHMARK(.problem = &equal_epsilon_problem, .run = WM_TYPED_FOR(run, float, double),
             .flags = RETURNS_TO_HOST);

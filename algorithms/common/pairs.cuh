// For writing thrust::equal through algorithms that take one sequence.
#ifndef ALGORITHMS_COMMON_PAIRS_CUH
#define ALGORITHMS_COMMON_PAIRS_CUH

#include "algorithms/common/thrust.cuh"

#include <thrust/iterator/zip_iterator.h>
#include <thrust/tuple.h>

// The two inputs as one sequence of pairs.
template <class T> auto pairs(const wm_row *row)
{
    return thrust::make_zip_iterator(wm::in<T>(row, 0), wm::in<T>(row, 1));
}

// Compares the two elements of a pair, and is true if the result equals `Outcome`.
template <class Compare, bool Outcome> struct pair_is {
    Compare compare;

    template <class Pair> __host__ __device__ bool operator()(const Pair &pair) const
    {
        return compare(thrust::get<0>(pair), thrust::get<1>(pair)) == Outcome;
    }
};

template <class Compare> using pair_matches = pair_is<Compare, true>;
template <class Compare> using pair_differs = pair_is<Compare, false>;

#endif

#ifndef ALGORITHMS_COMMON_NEEDLE_CUH
#define ALGORITHMS_COMMON_NEEDLE_CUH

#include "algorithms/common/value.h"
#include "algorithms/find_if/problem.h"

// Compares an element with find_if_needle, and is true if the result equals `Outcome`.
template <class T, bool Outcome = true> struct is_needle {
    T needle;

    explicit is_needle(const wm_row *row)
        : needle(VALUE_AS(T, row->type, find_if_needle(row->type)))
    {
    }

    __host__ __device__ bool operator()(T value) const
    {
        return (value == needle) == Outcome;
    }
};

#endif

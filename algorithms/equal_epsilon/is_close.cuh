#ifndef ALGORITHMS_EQUAL_EPSILON_IS_CLOSE_CUH
#define ALGORITHMS_EQUAL_EPSILON_IS_CLOSE_CUH

#include "algorithms/equal_epsilon/problem.h"

#include <cuda/std/cmath>

template <class T> struct is_close {
    __host__ __device__ bool operator()(T a, T b) const
    {
        return cuda::std::fabs(a - b) <= static_cast<T>(EQUAL_EPSILON);
    }
};

#endif

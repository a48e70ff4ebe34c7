#ifndef ALGORITHMS_COPY_IS_KEPT_CUH
#define ALGORITHMS_COPY_IS_KEPT_CUH

#include "algorithms/common/value.h"
#include "algorithms/copy/problem.h"

template <class T> struct is_kept {
    T threshold;

    explicit is_kept(const wm_row *row) : threshold(VALUE_AS(T, row->type, copy_if_threshold(row)))
    {
    }

    __host__ __device__ bool operator()(T value) const
    {
        return value < threshold;
    }
};

#endif

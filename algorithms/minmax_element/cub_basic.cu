// One reduction that carries both extremes with their indices.
#include "algorithms/common/cub.cuh"
#include "algorithms/minmax_element/problem.h"

#include <cub/device/device_reduce.cuh>
#include <cuda/std/limits>
#include <thrust/iterator/counting_iterator.h>

template <class T> struct extremes {
    T least, greatest;
    int64_t least_at, greatest_at;
};

template <class T> struct load_extremes {
    const T *values;

    __host__ __device__ extremes<T> operator()(int64_t index) const
    {
        T value = values[index];
        return {value, value, index, index};
    }
};

// CUB combines values in any order, so a tie must be decided by the index.
template <class T> struct combine_extremes {
    __host__ __device__ extremes<T> operator()(extremes<T> a, const extremes<T> &b) const
    {
        if (b.least < a.least || (b.least == a.least && b.least_at < a.least_at)) {
            a.least = b.least;
            a.least_at = b.least_at;
        }
        if (b.greatest > a.greatest ||
            (b.greatest == a.greatest && b.greatest_at < a.greatest_at)) {
            a.greatest = b.greatest;
            a.greatest_at = b.greatest_at;
        }
        return a;
    }
};

// The problem's result. Assigning to it drops the values, which saves a second kernel.
struct index_pair {
    int64_t least_at, greatest_at;

    template <class T> __host__ __device__ index_pair &operator=(const extremes<T> &found)
    {
        least_at = found.least_at;
        greatest_at = found.greatest_at;
        return *this;
    }
};

// The initial value. Any element replaces it, by a better value or else by a lower index.
template <class T> static extremes<T> past_the_end(int64_t count)
{
    using limits = cuda::std::numeric_limits<T>;
    if constexpr (limits::has_infinity)
        return {limits::infinity(), -limits::infinity(), count, count};
    else
        return {limits::max(), limits::lowest(), count, count};
}

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    auto count = static_cast<int64_t>(row->elements);
    return cub::DeviceReduce::TransformReduce(
        scratch, bytes, thrust::counting_iterator<int64_t>(0), wm::out<index_pair>(row, 0), count,
        combine_extremes<T>{}, load_extremes<T>{wm::in<T>(row, 0)}, past_the_end<T>(count),
        row->stream);
}

WM_BENCHMARK(.problem = &minmax_element_problem, CUB_HOOKS(call));

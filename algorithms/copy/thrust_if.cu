#include "algorithms/common/thrust.cuh"
#include "algorithms/copy/is_kept.cuh"

#include <thrust/copy.h>

template <class T> static void run(wm_row *row)
{
    const T *values = wm::in<T>(row, 0);
    T *kept = wm::out<T>(row, 0);
    T *end = thrust::copy_if(policy(row), values, values + row->elements, kept, is_kept<T>(row));
    *wm::out<int64_t>(row, 1) = end - kept;
}

WM_BENCHMARK(.problem = &copy_if_problem, .run = WM_TYPED(run), .flags = RETURNS_TO_HOST);

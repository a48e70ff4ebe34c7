// Fits CUB's ArgMin and ArgMax to problems that return an index alone.
#ifndef ALGORITHMS_COMMON_CUB_EXTREMUM_CUH
#define ALGORITHMS_COMMON_CUB_EXTREMUM_CUH

#include "algorithms/common/cub.cuh"

template <class T, class Find>
cudaError_t find_extremum(wm_row *row, void *scratch, size_t &bytes, Find find)
{
    // CUB gives index 1 for an empty array.
    if (scratch && row->elements == 0)
        return cudaMemsetAsync(answer(row), 0, sizeof(int64_t), row->stream);

    // CUB also writes the value, which goes in front of its own scratch memory.
    constexpr size_t front = 256;
    void *rest = scratch ? static_cast<char *>(scratch) + front : nullptr;
    size_t rest_bytes = scratch ? bytes - front : 0;
    cudaError_t status = find(rest, rest_bytes, wm::in<T>(row, 0), static_cast<T *>(scratch),
                              answer(row), static_cast<int64_t>(row->elements), row->stream);
    bytes = front + rest_bytes;
    return status;
}

#endif

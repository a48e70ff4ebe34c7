#include "algorithms/common/cub.cuh"
#include "algorithms/sort/problem.h"

#include <cub/device/device_radix_sort.cuh>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, wm::in<T>(row, 0), wm::out<T>(row, 0),
                                          row->elements, 0, 8 * sizeof(T), row->stream);
}

WM_BENCHMARK(.problem = &sort_problem, CUB_HOOKS(call));

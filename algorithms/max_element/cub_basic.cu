#include "algorithms/common/cub_extremum.cuh"
#include "algorithms/max_element/problem.h"

#include <cub/device/device_reduce.cuh>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    return find_extremum<T>(row, scratch, bytes, [](auto &&...arguments) {
        return cub::DeviceReduce::ArgMax(arguments...);
    });
}

WM_BENCHMARK(.problem = &max_element_problem, CUB_HOOKS(call));

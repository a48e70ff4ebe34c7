#include "algorithms/common/cub.cuh"
#include "algorithms/reduce/problem.h"

#include <cub/device/device_reduce.cuh>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    if (!cub_takes(row, row->elements, 200200))
        return cudaSuccess;
    return cub::DeviceReduce::Sum(scratch, bytes, wm::in<T>(row, 0), wm::out<T>(row, 0),
                                  row->elements, row->stream);
}

WM_BENCHMARK(.problem = &reduce_problem, CUB_HOOKS(call));

#include "algorithms/adjacent_difference/problem.h"
#include "algorithms/common/cub.cuh"

#include <cub/device/device_adjacent_difference.cuh>
#include <cuda/std/functional>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    return cub::DeviceAdjacentDifference::SubtractLeftCopy(scratch, bytes, wm::in<T>(row, 0),
                                                           wm::out<T>(row, 0), row->elements,
                                                           cuda::std::minus<T>{}, row->stream);
}

WM_BENCHMARK(.problem = &adjacent_difference_problem, CUB_HOOKS(call));

#include "algorithms/common/cub.cuh"
#include "algorithms/scan/problem.h"

#include <cub/device/device_scan.cuh>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    if (!cub_takes(row, row->elements, 200700))
        return cudaSuccess;
    return cub::DeviceScan::InclusiveSum(scratch, bytes, wm::in<T>(row, 0), wm::out<T>(row, 0),
                                         row->elements, row->stream);
}

WM_BENCHMARK(.problem = &scan_problem, CUB_HOOKS(call));

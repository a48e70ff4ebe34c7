#include "algorithms/common/cub.cuh"
#include "algorithms/copy/is_kept.cuh"

#include <cub/device/device_select.cuh>

template <class T> static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    if (!cub_takes(row, row->elements, 200800))
        return cudaSuccess;
    return cub::DeviceSelect::If(scratch, bytes, wm::in<T>(row, 0), wm::out<T>(row, 0),
                                 wm::out<int64_t>(row, 1), static_cast<int64_t>(row->elements),
                                 is_kept<T>(row), row->stream);
}

WM_BENCHMARK(.problem = &copy_if_problem, CUB_HOOKS(call));

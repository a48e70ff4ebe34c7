// Copies the array as a batch of adjoining buffers of BufferSize bytes. Their addresses and sizes
// are computed, so that only the payload is read.
#include "algorithms/common/cub.cuh"
#include "algorithms/copy/problem.h"

#include <cub/device/device_memcpy.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

struct buffer_address {
    char *first;
    int64_t size;

    __host__ __device__ void *operator()(int64_t buffer) const
    {
        return first + buffer * size;
    }
};

struct buffer_length {
    int64_t total, size;

    __host__ __device__ uint32_t operator()(int64_t buffer) const
    {
        int64_t left = total - buffer * size;
        return static_cast<uint32_t>(left < size ? left : size);
    }
};

template <class Function> static auto for_buffers(Function function)
{
    return thrust::make_transform_iterator(thrust::counting_iterator<int64_t>(0), function);
}

static cudaError_t call(wm_row *row, void *scratch, size_t &bytes)
{
    int64_t size = wm_int(row, "BufferSize");
    if (size < 1 || size > INT32_MAX) {
        wm_fail(row, "BufferSize is a number of bytes, from 1 to 2^31 - 1");
        return cudaErrorInvalidValue;
    }
    auto total = static_cast<int64_t>(row->elements * wm_size_of(row->type));
    int64_t buffers = (total + size - 1) / size;
    if (!cub_takes(row, buffers, 300000))
        return cudaSuccess;
    buffer_address from{const_cast<char *>(wm::in<char>(row, 0)), size};
    buffer_address to{wm::out<char>(row, 0), size};
    return cub::DeviceMemcpy::Batched(scratch, bytes, for_buffers(from), for_buffers(to),
                                      for_buffers(buffer_length{total, size}), buffers,
                                      row->stream);
}

static const wm_axis axes[] = {WM_AXIS("BufferSize", WM_AXIS_POW2, "8,14,20"), WM_AXES_END};

WM_BENCHMARK(
        .problem = &copy_problem, .run = [](wm_row *row) { cub_run(row, call); },
        .prepare = [](wm_row *row) { cub_prepare(row, call); }, .axes = axes);

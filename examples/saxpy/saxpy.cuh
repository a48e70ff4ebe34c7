// Stands for a library's existing code, which knows nothing of warpmark.
#pragma once

#include <cstddef>

template <class T> __global__ void saxpy_kernel(T a, const T *x, const T *y, T *z, size_t n)
{
    size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    if (i < n)
        z[i] = a * x[i] + y[i];
}

template <class T> void saxpy(T a, const T *x, const T *y, T *z, size_t n, cudaStream_t stream)
{
    if (n)
        saxpy_kernel<<<(n + 255) / 256, 256, 0, stream>>>(a, x, y, z, n);
}

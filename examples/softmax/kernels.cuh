// Two softmax kernels over the lines of a BF16 matrix. They know nothing of warpmark.
#pragma once

#include <cuda_bf16.h>

using bf16 = __nv_bfloat16;

__device__ inline float warp_max(float value)
{
    for (int distance = 16; distance; distance /= 2)
        value = fmaxf(value, __shfl_xor_sync(~0u, value, distance));
    return value;
}

__device__ inline float warp_sum(float value)
{
    for (int distance = 16; distance; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

// A warp reads its line three times: for the peak, for the sum, and to write.
__global__ void three_passes(const bf16 *in, bf16 *out, int width)
{
    in += size_t{blockIdx.x} * width;
    out += size_t{blockIdx.x} * width;
    float peak = -INFINITY, sum = 0;
    for (int i = threadIdx.x; i < width; i += 32)
        peak = fmaxf(peak, __bfloat162float(in[i]));
    peak = warp_max(peak);
    for (int i = threadIdx.x; i < width; i += 32)
        sum += expf(__bfloat162float(in[i]) - peak);
    sum = warp_sum(sum);
    for (int i = threadIdx.x; i < width; i += 32)
        out[i] = __float2bfloat16(expf(__bfloat162float(in[i]) - peak) / sum);
}

// The sum is rescaled whenever the peak rises, which saves a pass.
__global__ void two_passes(const bf16 *in, bf16 *out, int width)
{
    in += size_t{blockIdx.x} * width;
    out += size_t{blockIdx.x} * width;
    float own_peak = -INFINITY, sum = 0;
    for (int i = threadIdx.x; i < width; i += 32) {
        const float value = __bfloat162float(in[i]), higher = fmaxf(own_peak, value);
        sum = sum * __expf(own_peak - higher) + __expf(value - higher);
        own_peak = higher;
    }
    const float peak = warp_max(own_peak);
    const float scale = 1 / warp_sum(sum * __expf(own_peak - peak));
    for (int i = threadIdx.x; i < width; i += 32)
        out[i] = __float2bfloat16(__expf(__bfloat162float(in[i]) - peak) * scale);
}

// Compiled to cubins, each with one thing changed, whose kernels' hashes are then compared.
#ifndef TURNS
#define TURNS 1000
#endif
#ifndef FACTOR
#define FACTOR 3
#endif
#ifndef NAME
#define NAME scale
#endif

__device__ __noinline__ float step(float value)
{
    return value * FACTOR + 1;
}

extern "C" __global__ void NAME(float *values)
{
#pragma unroll 1
    for (int i = 0; i < TURNS; i++)
        values[i] = step(values[i]);
}

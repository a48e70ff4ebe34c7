#include "algorithms/ceiling/problem.h"

static __global__ void add_bytes(const uint8_t *bytes, uint64_t count, unsigned long long *sum)
{
    unsigned long long own = 0;
    uint64_t threads = gridDim.x * blockDim.x;
#pragma unroll 8
    for (uint64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += threads)
        own += bytes[i];
    if (own)
        atomicAdd(sum, own);
}

void ceiling_read_on_device(wm_row *row)
{
    auto *sum = static_cast<unsigned long long *>(row->out[0]);
    cudaMemsetAsync(sum, 0, sizeof *sum, row->stream);
    add_bytes<<<1024, 256, 0, row->stream>>>(static_cast<const uint8_t *>(row->in[0]),
                                             bytes_to_read(row), sum);
}

void ceiling_copy_on_device(wm_row *row)
{
    cudaMemcpyAsync(row->out[0], row->in[0], bytes_to_copy(row), cudaMemcpyDefault, row->stream);
}

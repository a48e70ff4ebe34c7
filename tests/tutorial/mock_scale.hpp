// Takes the place of the tutorial's scale.cuh on the mock GPU, whose memory is the host's. It
// reports a launch whose time is made up from its number of blocks.
#include "tests/mock/mock.h"

constexpr unsigned BLOCK_SIZE = 256;

inline void scale(float factor, const float *in, float *out, size_t count, const void *stream)
{
    for (size_t i = 0; i < count; i++)
        out[i] = factor * in[i];
    const unsigned blocks = (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    work_item kernel = {};
    kernel.name = "scale_kernel";
    kernel.seconds = blocks * 10e-6;
    kernel.grid[0] = blocks;
    kernel.block[0] = BLOCK_SIZE;
    kernel.grid[1] = kernel.grid[2] = kernel.block[1] = kernel.block[2] = 1;
    static_cast<const mock_stream *>(stream)->launch(kernel);
}

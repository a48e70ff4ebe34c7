#include "unused.h"

#include <cassert>
#include <warpmark.h>

extern "C" int library_factor(void);

namespace
{

constexpr int items_a_thread = 4;
__constant__ int weights[] = {11, 22, 33};

template <class Body> __global__ void each(Body body)
{
    for (int i = 0; i < items_a_thread; i++)
        body(blockIdx.x * items_a_thread + i);
}

void run(wm_row *row)
{
    float *out = static_cast<float *>(row->out[0]);
    const int factor = library_factor();
    each<<<128, 1, 0, row->stream>>>(
        [=] __device__(int i) { out[i] = out[i] / factor + weights[i % 3]; });
}

const wm_problem problem = {.describe = [](wm_row *row) { wm_output(row, WM_F32, 1024); }};

} // namespace

WM_BENCHMARK(.problem = &problem, .run = run);

// Connects the kernels to benchmark rows.
#ifndef ALGORITHMS_KERNELS_ADAPTER_CUH
#define ALGORITHMS_KERNELS_ADAPTER_CUH

#include "algorithms/common/answer.h"
#include "algorithms/kernels/tuned.h"

namespace native
{

constexpr wm_axis search_axes[] = {WMK_TILE_AXES("4,2,1", "0,1"), WMK_GRID_AXIS, WM_AXES_END};
constexpr wm_axis reduce_axes[] = {WMK_TILE_AXES("4,8,2,1", "0,1"), WMK_GRID_AXIS, WM_AXES_END};
constexpr wm_axis map_axes[] = {WMK_TILE_AXES("4,8,2,1", "0,1,2"), WM_AXES_END};

constexpr unsigned TO_HOST = WM_SYNCHRONIZES | WM_RESULT_ON_HOST;

// The current row's settings. They are read in `prepare`, to keep the look-ups out of the timing.
static wmk_settings settings;

static inline void prepare_map(wm_row *row)
{
    settings.block_size = static_cast<int>(wm_int(row, "BlockSize"));
    settings.packs_per_thread = static_cast<int>(wm_int(row, "PacksPerThread"));
    settings.load_policy = static_cast<int>(wm_int(row, "LoadPolicy"));
}

static inline void prepare_reduce(wm_row *row)
{
    prepare_map(row);
    settings.blocks_per_sm = static_cast<int>(wm_int(row, "BlocksPerSM"));
    wm_scratch(row, wmk_workspace_bytes(row->type, row->elements));
}

using Call = int (*)(const wmk_context *, wm_row *);

// The `run` hook, for a benchmark with these flags.
template <Call CALL, unsigned FLAGS = 0> static void run(wm_row *row)
{
    wmk_context context = {row->stream, row->scratch, row->scratch_bytes, FLAGS == TO_HOST,
                           &settings};
    int status = CALL(&context, row);
    if (status != cudaSuccess)
        wm_fail(row, cudaGetErrorString(static_cast<cudaError_t>(status)));
}

} // namespace native

#endif

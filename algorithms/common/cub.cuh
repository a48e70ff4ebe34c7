// What every CUB benchmark needs. CUB's functions are called twice: without scratch memory they
// only say how much they want.
//
//     template <class T> cudaError_t call(wm_row *row, void *scratch, size_t &bytes) { ... }
//     WM_BENCHMARK(.problem = &problem, CUB_HOOKS(call));
#ifndef ALGORITHMS_COMMON_CUB_CUH
#define ALGORITHMS_COMMON_CUB_CUH

#include "algorithms/common/answer.h"
#include "warpmark.hpp"

#include <cub/version.cuh>

using cub_call = cudaError_t(wm_row *row, void *scratch, size_t &bytes);

// Before CUB version `since`, the function would silently cut this row's element count to 32 bits.
inline bool cub_takes(wm_row *row, uint64_t count, int since)
{
    bool takes = CUB_VERSION >= since || count <= INT32_MAX;
    if (!takes)
        wm_skip(row, "this version of CUB counts in 32 bits");
    return takes;
}

inline void cub_prepare(wm_row *row, cub_call call)
{
    size_t bytes = 0;
    if (cudaError_t status = call(row, nullptr, bytes))
        wm_fail(row, cudaGetErrorString(status));
    else
        wm_scratch(row, bytes ? bytes : 1); // CUB takes a null pointer as a query for the size
}

inline void cub_run(wm_row *row, cub_call call)
{
    size_t bytes = row->scratch_bytes;
    if (cudaError_t status = call(row, row->scratch, bytes))
        wm_fail(row, cudaGetErrorString(status));
}

#define CUB_HOOK(phase, call)                                                                      \
    [](wm_row *row) {                                                                              \
        wm::with_type(row, [row](auto value) { phase(row, call<decltype(value)>); });              \
    }
#define CUB_HOOKS(call) .run = CUB_HOOK(cub_run, call), .prepare = CUB_HOOK(cub_prepare, call)

#endif

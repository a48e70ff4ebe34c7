/* Kernels that only read or copy their bytes. Their speed is the bandwidth that the GPU's memory
 * delivers, and so the ceiling for any other kernel. */
#ifndef ALGORITHMS_CEILING_PROBLEM_H
#define ALGORITHMS_CEILING_PROBLEM_H

#include "warpmark.h"

/* in[0]   T[Arrays * elements], as many bytes as that many inputs hold
 * out[0]  result, one int64_t: the sum of all bytes, taken as unsigned */
extern const wm_problem ceiling_read_problem;

/* in[0], out[0]  T[elements] */
extern const wm_problem ceiling_copy_problem;

static inline uint64_t bytes_to_read(const wm_row *row)
{
    return (uint64_t)wm_int(row, "Arrays") * row->elements * wm_size_of(row->type);
}

static inline uint64_t bytes_to_copy(const wm_row *row)
{
    return row->elements * wm_size_of(row->type);
}

#ifdef __cplusplus
extern "C" {
#endif

WM_OPTIONAL void ceiling_read_on_device(wm_row *row);
WM_OPTIONAL void ceiling_copy_on_device(wm_row *row);

#ifdef __cplusplus
}
#endif

#endif

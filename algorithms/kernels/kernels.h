/* warpmark's own CUDA kernels, for C and C++.
 *
 * Arrays lie in device memory, have any length, and need only their type's own alignment. Inputs
 * and outputs must not overlap. Every function returns a cudaError_t, which is 0 on success. */
#ifndef ALGORITHMS_KERNELS_KERNELS_H
#define ALGORITHMS_KERNELS_KERNELS_H

#include "warpmark.h"

#ifdef __cplusplus
extern "C" {
#endif

enum wmk_load_policy {
    WMK_LOAD_CACHED,
    WMK_LOAD_EVICT_FIRST,
    WMK_LOAD_AHEAD, /* wmk_copy and wmk_adjacent_difference, from sm_90; elsewhere as CACHED */
};

/* How a kernel is launched. A pack is 16 bytes. A block's packs must fit in shared memory for
 * wmk_copy_if, and one element of each for wmk_adjacent_difference. */
typedef struct wmk_settings {
    int block_size;       /* a multiple of 32, up to 1024 */
    int packs_per_thread; /* 1, 2, 4 or, except for wmk_equal* and wmk_find_if, 8 */
    int load_policy;      /* a wmk_load_policy */
    int blocks_per_sm;    /* at most; 0: all that fit. For the calls that have a result. */
} wmk_settings;

typedef struct wmk_context {
    struct CUstream_st *stream;

    /* Device memory from cudaMalloc, zeroed before its first use. Calls leave it ready for the
     * next, so any that do not run at the same time can share one. */
    void *workspace;
    size_t workspace_bytes;

    /* Return only once the work is done. With `result` in mapped host memory (cudaMallocHost),
     * the call then ends with its result on the host. */
    bool wait;

    const wmk_settings *settings; /* NULL: tuned for this GPU, or else the defaults */
} wmk_context;

/* The elements with low <= x && x <= high or, if `outside`, all the others. */
typedef struct wmk_range {
    wm_value low, high;
    bool outside;
} wmk_range;

/* Enough for any call on up to `count` elements. */
size_t wmk_workspace_bytes(wm_type type, uint64_t count);

/* 1 if a[i] == b[i] everywhere, else 0. So -0 equals 0, and a NaN equals nothing. */
int wmk_equal(const wmk_context *, wm_type, const void *a, const void *b, uint64_t count,
              int64_t *result);

/* 1 if |a[i] - b[i]| <= epsilon everywhere, computed in the type, which is WM_F32 or WM_F64. */
int wmk_equal_epsilon(const wmk_context *, wm_type, const void *a, const void *b, uint64_t count,
                      double epsilon, int64_t *result);

/* The index of the first element in the range, or `count`. */
int wmk_find_if(const wmk_context *, wm_type, const void *in, uint64_t count, const wmk_range *,
                int64_t *result);

/* The index of the first least or first greatest element; wmk_minmax_element gives both, in that
 * order. -0 ties with 0. NaNs are passed over; with nothing else, or nothing, the index is 0. */
int wmk_min_element(const wmk_context *, wm_type, const void *in, uint64_t count, int64_t *result);
int wmk_max_element(const wmk_context *, wm_type, const void *in, uint64_t count, int64_t *result);
int wmk_minmax_element(const wmk_context *, wm_type, const void *in, uint64_t count,
                       int64_t result[2]);

/* out[0] = in[0], and out[i] = in[i] - in[i - 1]. Integers wrap. Needs no workspace. */
int wmk_adjacent_difference(const wmk_context *, wm_type, const void *in, void *out,
                            uint64_t count);

/* Needs no workspace. */
int wmk_copy(const wmk_context *, wm_type, const void *in, void *out, uint64_t count);

/* Copies the elements in the range, in order, and gives their number. */
int wmk_copy_if(const wmk_context *, wm_type, const void *in, void *out, uint64_t count,
                const wmk_range *, int64_t *result);

#ifdef __cplusplus
}
#endif

#endif

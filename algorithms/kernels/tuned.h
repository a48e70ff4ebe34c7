/* The settings that `warpmark tune` found, and the axes that it searches. */
#ifndef ALGORITHMS_KERNELS_TUNED_H
#define ALGORITHMS_KERNELS_TUNED_H

#include "algorithms/kernels/kernels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The tuning axes, in the order of the fields of wmk_settings. The first value of each is the
 * default that wmk_tuned_settings returns. */
#define WMK_TILE_AXES(packs, load_policies)                                                        \
    WM_AXIS("BlockSize", WM_AXIS_TUNING, "256,128,512,1024"),                                      \
        WM_AXIS("PacksPerThread", WM_AXIS_TUNING, packs),                                          \
        WM_AXIS("LoadPolicy", WM_AXIS_TUNING, load_policies)
#define WMK_GRID_AXIS WM_AXIS("BlocksPerSM", WM_AXIS_TUNING, "0,1,2,4")

extern const wm_tuned wmk_equal_tuned[];
extern const wm_tuned wmk_equal_epsilon_tuned[];
extern const wm_tuned wmk_find_if_tuned[];
extern const wm_tuned wmk_min_element_tuned[];
extern const wm_tuned wmk_max_element_tuned[];
extern const wm_tuned wmk_minmax_element_tuned[];
extern const wm_tuned wmk_adjacent_difference_tuned[];
extern const wm_tuned wmk_copy_tuned[];
extern const wm_tuned wmk_copy_if_tuned[];

/* The settings from the table's line for this GPU, type and size, or else defaults that suit any
 * GPU. */
wmk_settings wmk_tuned_settings(const wm_tuned *table, int sm, wm_type type, uint64_t count);

#ifdef __cplusplus
}
#endif

#endif

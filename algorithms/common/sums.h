/* Problems that add elements up. */
#ifndef ALGORITHMS_COMMON_SUMS_H
#define ALGORITHMS_COMMON_SUMS_H

#include "algorithms/common/plants.h"

/* Float addition rounds, so a sum depends on its order. Partial sums of n random values in [-1, 1)
 * are about sqrt(n) in size, and the errors of a chain of k additions add up like a random walk,
 * to about epsilon * sqrt(n * k) / 10. A GPU's longest chain is one thread's elements and then one
 * addition for each tile, of 1,024 elements or more. This allows ten times that error. */
static inline double sum_tolerance(wm_type type, uint64_t count)
{
    if (!wm_is_float(type))
        return 0;
    double chain = 1024 + (double)count / 1024;
    return (type == WM_F32 ? FLT_EPSILON : DBL_EPSILON) * sqrt((double)count * chain);
}

/* Losing a random element can go unnoticed, since it may be 0 or below the tolerance. So the
 * elements that a kernel is most likely to lose are given large values. */
static inline void describe_terms(wm_row *row, wm_buffer *sums)
{
    sums->absolute_tolerance = sum_tolerance(row->type, row->elements);
    wm_value weighty = {1, 1 + 4 * sums->absolute_tolerance};
    wm_input(row, row->type, row->elements);
    if (row->elements > 0) {
        wm_plant(row, 0, 0, weighty);
        wm_plant(row, 0, seeded_below(row, 0, row->elements), weighty);
        wm_plant(row, 0, row->elements - 1, weighty);
    }
}

/* The reference: writes the running sum to `sums`, moving on by `stride` elements each time. */
static inline void add_up(const wm_row *row, void *sums, size_t stride)
{
    WM_WITH_TYPE(row->type, T, {
        const T *terms = row->in[0];
        wm_u128 integer = 0;
        long double real = 0;
        for (uint64_t i = 0; i < row->elements; i++) {
            if (wm_is_float(row->type))
                ((T *)sums)[i * stride] = (T)(real += terms[i]);
            else
                ((T *)sums)[i * stride] = (T)(integer += (wm_u128)terms[i]);
        }
    })
}

#endif

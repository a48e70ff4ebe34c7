/* Problems that compare two arrays. The arrays hold the same random values, and differ only where
 * wm_plant replaces an element. */
#ifndef ALGORITHMS_COMMON_TWO_ARRAYS_H
#define ALGORITHMS_COMMON_TWO_ARRAYS_H

#include "algorithms/common/search.h"

/* Declares both inputs and one WM_I64 result. Returns where they must first differ. */
static inline uint64_t describe_two_arrays(wm_row *row, const char *axis)
{
    wm_buffer *left = wm_input(row, row->type, row->elements);
    uint32_t sequence = left->sequence;
    wm_input(row, row->type, row->elements)->sequence = sequence;
    wm_result(row, WM_I64, 1);
    row->bytes_moved = 2 * bytes_to_hit(row, axis);
    return first_hit(row, axis);
}

static inline void plant_pair(wm_row *row, uint64_t index, wm_value left, wm_value right)
{
    wm_plant(row, 0, index, left);
    wm_plant(row, 1, index, right);
}

/* Plants two unequal values. Each probe chooses a pair that a different wrong comparison would take
 * for equal: one that ignores the sign, the lowest bit or a random bit, or one that compares the
 * bits of NaNs. */
static inline void plant_mismatch(wm_row *row, uint64_t index)
{
    wm_type type = row->type;
    wm_value three = wm_integer(3);
    if (row->probe == HIT_FIRST) {
        wm_value other_sign_bit = {wm_lowest(type).integer + 3, -3};
        plant_pair(row, index, three, other_sign_bit);
    } else if (row->probe == HIT_SEEDED && wm_is_float(type)) {
        plant_pair(row, index, real_value(NAN), real_value(NAN));
    } else if (row->probe == HIT_SEEDED) {
        uint64_t bit = seeded_below(row, 1, 8 * wm_size_of(type) - 1);
        plant_pair(row, index, wm_integer(0), wm_integer((wm_i128)1 << bit));
    } else {
        wm_value odd = wm_is_float(type) ? step_towards_zero(type, three) : three;
        plant_pair(row, index, odd, step_towards_zero(type, odd));
    }
}

/* For exact comparisons: plants this probe's mismatch, if it has one. */
static inline void plant_exact_mismatch(wm_row *row, uint64_t mismatch)
{
    if (mismatch < row->elements)
        plant_mismatch(row, mismatch);
    else if (row->probe == HIT_NOWHERE && row->elements > 0)
        plant_pair(row, seeded_below(row, 0, row->elements), real_value(0.0), real_value(-0.0));
}

/* The reference for exact comparisons. */
static inline uint64_t common_prefix(const wm_row *row)
{
    uint64_t i = 0;
    WM_WITH_TYPE(row->type, T, {
        const T *left = (const T *)row->in[0];
        const T *right = (const T *)row->in[1];
        while (i < row->elements && left[i] == right[i])
            i++;
    })
    return i;
}

#endif

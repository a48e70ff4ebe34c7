/* Problems that look for find_if_needle, which random elements never equal. */
#ifndef ALGORITHMS_COMMON_NEEDLE_H
#define ALGORITHMS_COMMON_NEEDLE_H

#include "algorithms/common/search.h"
#include "algorithms/common/value.h"
#include "algorithms/find_if/problem.h"

static const wm_axis needle_axes[] = {WM_TYPE_AXIS, WM_ELEMENTS_AXIS, POSITION_AXIS(MATCH_POSITION),
                                      WM_AXES_END};

/* Plants the value that is searched for and returns 1, or returns 0 if the index is past the
 * end. */
static inline int plant_needle(wm_row *row, uint64_t index)
{
    if (index >= row->elements)
        return 0;
    wm_plant(row, 0, index, find_if_needle(row->type));
    return 1;
}

/* Declares the input and one WM_I64 result, and plants the first match, with near misses before
 * it. Returns its index, or row->elements. */
static inline uint64_t describe_haystack(wm_row *row)
{
    uint64_t match = first_hit(row, MATCH_POSITION);
    wm_input(row, row->type, row->elements);
    wm_result(row, WM_I64, 1);
    row->bytes_moved = bytes_to_hit(row, MATCH_POSITION);
    if (match > 0) {
        wm_value needle = find_if_needle(row->type);
        wm_value other_sign_bit = {-1, -needle.real};
        wm_plant(row, 0, match - 1, step_towards_zero(row->type, needle));
        wm_plant(row, 0, seeded_below(row, 1, match), other_sign_bit);
    }
    plant_needle(row, match);
    return match;
}

/* The reference: the first match at or after `from`, or row->elements. */
static inline uint64_t next_needle(const wm_row *row, uint64_t from)
{
    WM_WITH_TYPE(row->type, T, {
        const T *values = row->in[0];
        T needle = VALUE_AS(T, row->type, find_if_needle(row->type));
        while (from < row->elements && values[from] != needle)
            from++;
    })
    return from;
}

#endif

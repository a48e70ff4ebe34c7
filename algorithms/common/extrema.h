/* Problems that look for the first least or first greatest element. */
#ifndef ALGORITHMS_COMMON_EXTREMA_H
#define ALGORITHMS_COMMON_EXTREMA_H

#include "algorithms/common/plants.h"

enum { MINIMUM_FIRST = 1, MINIMUM_LAST, EXTREMA_PROBES = MINIMUM_LAST };

struct extrema {
    uint64_t minimum, maximum;
};

/* Chooses where the minimum and the maximum lie. The two differ if there are at least two
 * elements. */
static inline struct extrema place_extrema(const wm_row *row)
{
    uint64_t last = row->elements - 1;
    if (row->elements < 2)
        return (struct extrema){0, 0};
    if (row->probe == MINIMUM_FIRST)
        return (struct extrema){0, last};
    if (row->probe == MINIMUM_LAST)
        return (struct extrema){last, 0};
    uint64_t minimum = seeded_below(row, 0, row->elements);
    return (struct extrema){minimum, (minimum + 1 + seeded_below(row, 1, last)) % row->elements};
}

/* Plants an equal value somewhere after the extreme, and an almost equal one somewhere before it.
 * They probably fall to other blocks, which tests how blocks combine their results. */
static inline void plant_distant_ties(wm_row *row, uint64_t winner, wm_value value, uint64_t salt)
{
    uint64_t after = row->elements - 1 - winner;
    if (after > 0)
        wm_plant(row, 0, winner + 1 + seeded_below(row, salt, after), value);
    if (winner > 0)
        wm_plant(row, 0, seeded_below(row, salt, winner), step_towards_zero(row->type, value));
}

/* Plants such values right beside the extreme, where the same thread probably reads them. */
static inline void plant_adjacent_ties(wm_row *row, uint64_t winner, wm_value value)
{
    if (winner + 1 < row->elements)
        wm_plant(row, 0, winner + 1, value);
    if (winner > 0)
        wm_plant(row, 0, winner - 1, step_towards_zero(row->type, value));
    wm_value other_sign_bit = {value.integer < 0 ? 0 : -1, 0};
    if (winner > 1)
        wm_plant(row, 0, winner - 2, other_sign_bit);
}

/* Declares the input, plants the type's extremes, which random values never take, and returns
 * where each first occurs. */
static inline struct extrema describe_extrema(wm_row *row)
{
    struct extrema at = place_extrema(row);
    wm_input(row, row->type, row->elements);
    row->bytes_moved = row->elements * wm_size_of(row->type);
    if (row->elements > 0) {
        plant_distant_ties(row, at.minimum, wm_lowest(row->type), 2);
        plant_distant_ties(row, at.maximum, wm_highest(row->type), 3);
        plant_adjacent_ties(row, at.minimum, wm_lowest(row->type));
        plant_adjacent_ties(row, at.maximum, wm_highest(row->type));
        /* The extremes are planted last, so that none of the values above replaces them. */
        wm_plant(row, 0, at.minimum, wm_lowest(row->type));
        wm_plant(row, 0, at.maximum, wm_highest(row->type));
    }
    return at;
}

/* The reference, in plain C. */
static inline struct extrema find_extrema(const wm_row *row)
{
    struct extrema at = {0, 0};
    WM_WITH_TYPE(row->type, T, {
        const T *values = row->in[0];
        for (uint64_t i = 1; i < row->elements; i++) {
            at.minimum = values[i] < values[at.minimum] ? i : at.minimum;
            at.maximum = values[i] > values[at.maximum] ? i : at.maximum;
        }
    })
    return at;
}

#endif

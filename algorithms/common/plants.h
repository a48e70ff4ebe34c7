/* Positions and values for problems that know their answer because they put chosen values into the
 * input with wm_plant. */
#ifndef ALGORITHMS_COMMON_PLANTS_H
#define ALGORITHMS_COMMON_PLANTS_H

#include "warpmark.h"

#include <math.h>

/* A random number below `bound`, which must not be 0. It depends only on `salt` and on the row's
 * seed, size and probe. */
static inline uint64_t seeded_below(const wm_row *row, uint64_t salt, uint64_t bound)
{
    const uint64_t parts[] = {row->seed, row->elements, row->probe, salt, 0};
    uint64_t mixed = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        mixed = (mixed + parts[i] + 1) * 0x9e3779b97f4a7c15U;
        mixed ^= mixed >> 32;
    }
    return mixed % bound;
}

static inline wm_value real_value(double real)
{
    wm_value value = {0, real};
    return value;
}

/* The value of the type that is one step nearer to zero. */
static inline wm_value step_towards_zero(wm_type type, wm_value value)
{
    if (type == WM_F32)
        return real_value(nextafterf((float)value.real, 0));
    if (type == WM_F64)
        return real_value(nextafter(value.real, 0));
    return wm_integer(value.integer + (value.integer < 0 ? 1 : -1));
}

#endif

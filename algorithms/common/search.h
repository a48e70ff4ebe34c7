/* Problems that look for the first hit: a match, or a mismatch. */
#ifndef ALGORITHMS_COMMON_SEARCH_H
#define ALGORITHMS_COMMON_SEARCH_H

#include "algorithms/common/plants.h"

#define PREFIX_RATIO "CommonPrefixRatio"
#define MATCH_POSITION "MatchPosition"
#define POSITION_AXIS(name) WM_AXIS(name, WM_AXIS_FLOAT, "1,0.5,0")

/* The values of row->probe, named for where the first hit lies. */
enum { HIT_ON_AXIS, HIT_LAST, HIT_FIRST, HIT_SEEDED, HIT_NOWHERE, SEARCH_PROBES = HIT_NOWHERE };

static inline uint64_t index_on_axis(wm_row *row, const char *axis)
{
    double share = wm_float(row, axis);
    if (!(share >= 0 && share <= 1)) {
        wm_fail(row, "a position is a share of the array, from 0 to 1");
        return row->elements;
    }
    return share == 1 ? row->elements : (uint64_t)(share * (double)row->elements);
}

/* The index of this probe's first hit, or row->elements if it has none. */
static inline uint64_t first_hit(wm_row *row, const char *axis)
{
    if (row->elements == 0)
        return 0;
    switch (row->probe) {
    case HIT_ON_AXIS:
        return index_on_axis(row, axis);
    case HIT_LAST:
        return row->elements - 1;
    case HIT_FIRST:
        return 0;
    case HIT_SEEDED:
        return seeded_below(row, 0, row->elements);
    default:
        return row->elements;
    }
}

/* An index for a second hit, after the first, which catches a search that returns any hit. It is
 * row->elements if this probe has no second hit. */
static inline uint64_t later_hit(const wm_row *row, uint64_t first)
{
    if (row->probe == HIT_ON_AXIS || first + 1 >= row->elements)
        return row->elements;
    if (row->probe == HIT_FIRST)
        return first + 1;
    return first + 1 + seeded_below(row, 2, row->elements - first - 1);
}

/* The bytes of one array that a search must read, up to and including the timed input's hit. */
static inline uint64_t bytes_to_hit(wm_row *row, const char *axis)
{
    uint64_t hit = index_on_axis(row, axis);
    return (hit < row->elements ? hit + 1 : row->elements) * wm_size_of(row->type);
}

#endif

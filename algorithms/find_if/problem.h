/* Where is the first element that equals find_if_needle?
 *
 *   in[0]   T[elements]
 *   out[0]  result, one int64_t: its index, or `elements` if there is none
 *
 * The timed input has one match, at MatchPosition * elements; at 1, none. */
#ifndef ALGORITHMS_FIND_IF_PROBLEM_H
#define ALGORITHMS_FIND_IF_PROBLEM_H

#include "warpmark.h"

static inline wm_value find_if_needle(wm_type type)
{
    return wm_highest(type);
}

extern const wm_problem find_if_problem;

#endif

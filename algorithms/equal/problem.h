/* Are two arrays equal, element by element? Floats compare as numbers: -0 equals 0, and a NaN
 * equals nothing.
 *
 *   in[0], in[1]  T[elements]
 *   out[0]        result, one int64_t: 1 if equal (as two empty arrays are), else 0
 *
 * The timed inputs differ in one element, at CommonPrefixRatio * elements; at 1, nowhere. */
#ifndef ALGORITHMS_EQUAL_PROBLEM_H
#define ALGORITHMS_EQUAL_PROBLEM_H

#include "warpmark.h"

extern const wm_problem equal_problem;

#endif

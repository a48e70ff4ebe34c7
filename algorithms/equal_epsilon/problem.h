/* Are two float arrays close? A pair is, if fabs(a - b) <= EQUAL_EPSILON, computed in T; a pair
 * with a NaN is not.
 *
 *   in[0], in[1]  T[elements]
 *   out[0]        result, one int64_t: 1 if every pair is close, else 0
 *
 * The timed inputs are too far apart in one element, at CommonPrefixRatio * elements. */
#ifndef ALGORITHMS_EQUAL_EPSILON_PROBLEM_H
#define ALGORITHMS_EQUAL_EPSILON_PROBLEM_H

#include "warpmark.h"

#define EQUAL_EPSILON (1.0 / 1024)

extern const wm_problem equal_epsilon_problem;

#endif

/* Where do two arrays first differ? Elements compare as in equal.
 *
 *   in[0], in[1]  T[elements]
 *   out[0]        result, one int64_t: the index, or `elements` if they do not
 *
 * The timed inputs differ in one element, at MatchPosition * elements; at 1, nowhere. */
#ifndef ALGORITHMS_MISMATCH_PROBLEM_H
#define ALGORITHMS_MISMATCH_PROBLEM_H

#include "warpmark.h"

extern const wm_problem mismatch_problem;

#endif

/* How many elements equal find_if_needle? The timed input is that of find_if.
 *
 *   in[0]   T[elements]
 *   out[0]  result, one int64_t: the count */
#ifndef ALGORITHMS_COUNT_IF_PROBLEM_H
#define ALGORITHMS_COUNT_IF_PROBLEM_H

#include "warpmark.h"

extern const wm_problem count_if_problem;

#endif

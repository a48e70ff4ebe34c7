/* The sum. Integers wrap; floats are right within sum_tolerance (common/sums.h).
 *
 *   in[0]   T[elements]
 *   out[0]  result, one T */
#ifndef ALGORITHMS_REDUCE_PROBLEM_H
#define ALGORITHMS_REDUCE_PROBLEM_H

#include "warpmark.h"

extern const wm_problem reduce_problem;

#endif

/* Inclusive prefix sums. Integers wrap; floats are right within sum_tolerance (common/sums.h).
 *
 *   in[0]   T[elements]
 *   out[0]  T[elements] */
#ifndef ALGORITHMS_SCAN_PROBLEM_H
#define ALGORITHMS_SCAN_PROBLEM_H

#include "warpmark.h"

extern const wm_problem scan_problem;

#endif

/* Where is the first least element? The input holds no NaN.
 *
 *   in[0]   T[elements]
 *   out[0]  result, one int64_t: its index; 0 if empty */
#ifndef ALGORITHMS_MIN_ELEMENT_PROBLEM_H
#define ALGORITHMS_MIN_ELEMENT_PROBLEM_H

#include "warpmark.h"

extern const wm_problem min_element_problem;

#endif

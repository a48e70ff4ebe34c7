/* Where are the first least and the first greatest element? The inputs hold no NaN.
 *
 *   in[0]   T[elements]
 *   out[0]  result, two int64_t: the index of the minimum, then of the maximum; 0 and 0 if empty */
#ifndef ALGORITHMS_MINMAX_ELEMENT_PROBLEM_H
#define ALGORITHMS_MINMAX_ELEMENT_PROBLEM_H

#include "warpmark.h"

extern const wm_problem minmax_element_problem;

#endif

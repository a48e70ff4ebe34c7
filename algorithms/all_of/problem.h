/* Does every element differ from find_if_needle? The timed input is that of find_if.
 *
 *   in[0]   T[elements]
 *   out[0]  result, one int64_t: 1 if so (as for an empty array), else 0 */
#ifndef ALGORITHMS_ALL_OF_PROBLEM_H
#define ALGORITHMS_ALL_OF_PROBLEM_H

#include "warpmark.h"

extern const wm_problem all_of_problem;

#endif

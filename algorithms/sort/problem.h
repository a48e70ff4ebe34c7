/* Sorts keys into ascending order. The input holds no NaN and no negative zero.
 *
 *   in[0]   T[elements]
 *   out[0]  T[elements] */
#ifndef ALGORITHMS_SORT_PROBLEM_H
#define ALGORITHMS_SORT_PROBLEM_H

#include "warpmark.h"

extern const wm_problem sort_problem;

#endif

/* Combines each element with the one before it. Integers wrap, and floats must match bit for bit.
 *
 *   in[0]   T[elements]
 *   out[0]  T[elements]: in[0][0], then the differences */
#ifndef ALGORITHMS_ADJACENT_DIFFERENCE_PROBLEM_H
#define ALGORITHMS_ADJACENT_DIFFERENCE_PROBLEM_H

#include "warpmark.h"

/* current - previous */
extern const wm_problem adjacent_difference_problem;

/* current - 2 * previous, an operator for which a library has no special path. Doubling is exact,
 * so a fused multiply-add gives the same bits. */
extern const wm_problem weighted_difference_problem;

#endif

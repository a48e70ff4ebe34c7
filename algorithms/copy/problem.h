/* Copying: everything, or what passes a test. */
#ifndef ALGORITHMS_COPY_PROBLEM_H
#define ALGORITHMS_COPY_PROBLEM_H

#include "warpmark.h"

/*   in[0]   T[elements]
 *   out[0]  T[elements]: the same bits */
extern const wm_problem copy_problem;

/* Keeps, in order, the elements that are less than copy_if_threshold.
 *
 *   in[0]   T[elements]
 *   out[0]  T[elements]: those kept; the rest must stay unwritten
 *   out[1]  result, one int64_t: how many were kept */
extern const wm_problem copy_if_problem;

/* Random elements are below this with the probability Selectivity. */
static inline wm_value copy_if_threshold(const wm_row *row)
{
    double centred = 2 * wm_float(row, "Selectivity") - 1;
    wm_value threshold = {wm_highest(row->type).integer, centred};
    if (centred >= -1 && centred < 1)
        threshold.integer = (wm_i128)(centred * -(double)wm_lowest(row->type).integer);
    return threshold;
}

#endif

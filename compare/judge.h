#ifndef COMPARE_JUDGE_H
#define COMPARE_JUDGE_H

#include "compare/comparison.h"

/* Fills in the values, the verdict and its reason. The row's table must be set. */
void judge_row(struct arena *arena, const struct compare_options *options,
               struct compared_row *row);

#endif

#ifndef COMPARE_JUDGE_H
#define COMPARE_JUDGE_H

#include "compare/comparison.h"

/* Fills in the values, the verdict and its reason. The row's table must be set. */
void judge_row(struct arena *arena, const struct compare_options *options,
               struct compared_row *row);

/* True where the outcomes that `ab` stored decide, rather than the noise. */
bool table_is_paired(const struct compared_table *table);

#endif

/* Whether a row with two values and a trend fails. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "compare/comparison.h"

/* Applies its budget, --status pass-fail and --strict. */
void gate_row(struct arena *arena, const struct compare_options *options, struct compared_row *row);

#endif

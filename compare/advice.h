/* The policy lines that would deal with rows that the candidate lacks. */
#ifndef COMPARE_ADVICE_H
#define COMPARE_ADVICE_H

#include "compare/comparison.h"

/* Fills comparison->policy_lines: a `pair` where a benchmark seems to have a new name or a new
 * axis, and otherwise an `accept missing`. None of them does anything once it is merged. */
void advise_on_missing_rows(struct arena *arena, struct comparison *comparison);

/* The sentence that introduces those lines. */
#define POLICY_LINES_PURPOSE                                                                       \
    "If benchmarks were renamed, removed or given another axis on purpose, check these lines and " \
    "add them to the policy file, or give them as options. They do no harm once merged:"

#endif

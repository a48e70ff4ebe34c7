/* The right answer for a row, by the cheapest means that its problem offers. */
#ifndef HARNESS_WORKER_MODULE_EXPECTED_H
#define HARNESS_WORKER_MODULE_EXPECTED_H

#include "harness/worker/module/workspace.h"

/* Whether the described row can be checked at all. */
bool has_expected(const struct side *side);

/* Fills workspace->expected for the inputs as they are now. With `audit`, on small rows, planted
 * answers and device references are themselves tested against the C reference. */
bool compute_expected(struct workspace *workspace, struct side *side, bool audit);

/* How to compare an output with workspace->expected: only the elements that should be written. */
struct match_rule expected_rule(const struct workspace *workspace, const struct layout *layout,
                                int output);

#endif

#ifndef COMPARE_COMPARE_H
#define COMPARE_COMPARE_H

#include "compare/comparison.h"

/* NULL, with the reason, where nothing can be compared. With ref == cmp only the named pairs are.
 */
struct comparison *compare_results(struct arena *arena, const struct result_pair *files,
                                   size_t file_count, const struct compare_options *options,
                                   struct error *error);

#endif

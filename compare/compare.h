#ifndef COMPARE_COMPARE_H
#define COMPARE_COMPARE_H

#include "compare/comparison.h"

/* NULL, with the reason, where nothing can be compared. If both sides are one result, only the
 * benchmarks that --pair names are compared.
 */
struct comparison *compare_results(struct arena *arena, const struct result_pair *files,
                                   size_t file_count, const struct compare_options *options,
                                   struct error *error);

#endif

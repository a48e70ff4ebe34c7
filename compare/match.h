/* Finds each row's counterpart. */
#ifndef COMPARE_MATCH_H
#define COMPARE_MATCH_H

#include "compare/comparison.h"

/* Fills comparison->tables with the rows of its files, unjudged. */
bool match_files(struct arena *arena, struct comparison *comparison, struct error *error);

/* "a, b, c": the names of the benchmarks on one side of all files, for messages. */
const char *list_benchmarks(struct arena *arena, const struct comparison *comparison, bool of_ref);

#endif

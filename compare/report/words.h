/* Small phrases, as plain text. */
#ifndef COMPARE_REPORT_WORDS_H
#define COMPARE_REPORT_WORDS_H

#include "results/result.h"

/* "1 row", "2 rows" */
const char *counted(struct arena *arena, size_t count, const char *noun);

/* The separator stands only between two texts that are not empty. */
const char *joined(struct arena *arena, const char *one, const char *separator, const char *other);

/* Shortens to at most `most` bytes. The middle is cut, since labels differ at their ends. */
const char *shortened(struct arena *arena, const char *text, size_t most);

/* "6%" or "2.5%", for a setting rather than a measurement. */
const char *short_percent(struct arena *arena, double ratio);

/* The row's warnings, or "". */
const char *row_warnings(struct arena *arena, const struct result_row *row);

/* Whether it was timed by a benchmark that cannot check its output. `row` may be NULL. */
bool row_is_unchecked(const struct result_row *row);

/* What a report says once about that many such rows; "" for none. */
const char *unchecked_sentence(struct arena *arena, size_t count);

#endif

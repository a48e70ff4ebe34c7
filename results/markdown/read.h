#ifndef RESULTS_MARKDOWN_READ_H
#define RESULTS_MARKDOWN_READ_H

#include "results/reading.h"

bool holds_markdown_table(const char *text);

/* Pasted Ref/Cmp tables. The Ref columns become result->reference. */
bool read_markdown(struct reading *reading, struct result *result);

#endif

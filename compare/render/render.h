/* A comparison as text. Write errors are left for the stream's owner to find. */
#ifndef COMPARE_RENDER_RENDER_H
#define COMPARE_RENDER_RENDER_H

#include "compare/comparison.h"

#include <stdio.h>

/* Notes, tables, any crossovers and the summary. */
void comparison_write_markdown(const struct comparison *comparison, bool colour, FILE *stream);

/* One table of those, with its headings and the list under it. */
void comparison_write_table(const struct comparison *comparison, const struct compared_table *table,
                            bool colour, FILE *stream);

/* The section of --crossover; nothing without that option. */
void comparison_write_crossovers(const struct comparison *comparison, FILE *stream);

void comparison_write_json(const struct comparison *comparison, FILE *stream);
void comparison_write_csv(const struct comparison *comparison, FILE *stream);
void comparison_write_junit(const struct comparison *comparison, FILE *stream);

#endif

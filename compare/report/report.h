/* A comparison for a reviewer. Write errors are left for the stream's owner to find. */
#ifndef COMPARE_REPORT_REPORT_H
#define COMPARE_REPORT_REPORT_H

#include "compare/comparison.h"

#include <stdio.h>

/* What a GitHub comment holds. GitHub counts characters; as many bytes can never be more. */
enum { SUMMARY_MOST_BYTES = 65536 };

void comparison_write_summary(const struct comparison *comparison, FILE *stream);

/* What follows the plain tables: how to profile the most important cause, if there is one. */
void comparison_write_next_step(const struct comparison *comparison, FILE *stream);

/* One page that needs no other file. */
void comparison_write_html(const struct comparison *comparison, FILE *stream);

#endif

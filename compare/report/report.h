/* A comparison for a reviewer. Write errors are left for the stream's owner to find. */
#ifndef COMPARE_REPORT_REPORT_H
#define COMPARE_REPORT_REPORT_H

#include "compare/comparison.h"

#include <stdio.h>

/* What a GitHub comment holds. GitHub counts characters; as many bytes can never be more. */
enum { SUMMARY_MOST_BYTES = 65536 };

void comparison_write_summary(const struct comparison *comparison, FILE *stream);

/* What follows the plain tables. Each writes nothing if it has nothing to say: how to profile the
 * most important cause, the policy lines for missing rows, and the undecided rows that have budgets
 * with the command that measures them again. */
void comparison_write_profile_command(const struct comparison *comparison, FILE *stream);
void comparison_write_policy_lines(const struct comparison *comparison, FILE *stream);
void comparison_write_undecided(const struct comparison *comparison, bool as_markdown,
                                FILE *stream);

/* One page that needs no other file. */
void comparison_write_html(const struct comparison *comparison, FILE *stream);

#endif

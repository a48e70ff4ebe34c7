/* The list under a table: what is to be said about its rows. */
#ifndef RESULTS_MARKDOWN_REMARKS_H
#define RESULTS_MARKDOWN_REMARKS_H

#include "results/result.h"
#include "results/text/name_set.h"

#include <stdio.h>

struct remark {
    const char *heading, *text;
    const struct result_row *row;
    size_t number; /* among the distinct remarks */
};

/* Starts as {.arena = ...}. */
struct remarks {
    struct arena *arena;
    struct remark *items;
    size_t count;
    struct name_set distinct;
};

/* Shown as "- HEADING, ROW: TEXT". The text may be NULL. */
void remarks_add(struct remarks *remarks, const char *heading, const struct result_row *row,
                 const char *text);

/* Each side's warnings. Either row may be NULL. What both have is said once, so a result by itself
 * gives its row twice. */
void remarks_add_warnings(struct remarks *remarks, const struct result_row *ref,
                          const struct result_row *cmp);

/* Rows that share a remark share a line, which says "all" where that is all `row_count` of them. */
void remarks_write(const struct remarks *remarks, size_t row_count, FILE *stream);

#endif

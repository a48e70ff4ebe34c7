/* What differs between the two sides' calls, from the work that each row records. */
#ifndef COMPARE_EXPLAIN_H
#define COMPARE_EXPLAIN_H

#include "compare/comparison.h"

/* A kernel, copy, set or wait on both sides; one may be NULL. */
struct work_pair {
    const struct work_item *ref, *cmp;
    double seconds; /* what it gained */
};

struct explanation {
    const char *text;   /* the differences, the most important first */
    const char *brief;  /* the first one or two of those */
    const char *cause;  /* equal for rows with the same kinds of differences in the same kernel */
    const char *kernel; /* the candidate's that holds the most, without its namespaces; or NULL */
    struct work_pair *pairs; /* in the order of the text */
    size_t pair_count;
};

/* NULL unless the row is FAST, SLOW or FAIL by a time or a rate, and both sides record their work.
 */
const struct explanation *explain_row(struct arena *arena, const struct compared_row *row);
/* For any two rows that record their work; `seconds` is what the call gained. */
const struct explanation *explain_change(struct arena *arena, const struct result_row *ref,
                                         const struct result_row *cmp, double seconds);

/* "DeviceScanKernel", "copy device to host" */
const char *work_label(struct arena *arena, const struct work_item *item);

/* The explained rows that share a cause, the greatest change first. */
struct cause {
    const struct compared_row **rows;
    size_t count;
};

struct causes {
    struct cause *items; /* by their first rows */
    size_t count;
};

struct causes find_causes(struct arena *arena, const struct compared_table *tables,
                          size_t table_count);
/* "Likewise: ROW; ROW; and 3 more." or "" for one row. */
const char *cause_other_rows(struct arena *arena, const struct cause *cause, bool with_benchmarks);

#endif

/* The CSV columns that hold a row's numbers, for the reader and the writer. */
#ifndef RESULTS_CSV_COLUMNS_H
#define RESULTS_CSV_COLUMNS_H

#include "results/result.h"

#define ROW_OFFSET(member) offsetof(struct result_row, member)

#define POW2_SUFFIX " (pow2)"

/* These follow "Skipped" and mark a file as ours. */
#define STATE_TITLE "Row State"
#define REASON_TITLE "Reason"
#define CHECK_TITLE "Check"
#define WARNINGS_TITLE "Warnings"

/* In the order written. A list ends with {0}. */
struct csv_column {
    const char *title;
    bool whole;    /* uint64_t rather than double */
    size_t offset; /* in a result_row */
};

extern const struct csv_column csv_columns[];

#endif

/* The CSV columns that hold a row's numbers, for the reader and the writer. */
#ifndef RESULTS_CSV_COLUMNS_H
#define RESULTS_CSV_COLUMNS_H

#include "results/result.h"

#define POW2_SUFFIX " (pow2)"

/* These follow "Skipped" and mark a file as ours. */
#define STATE_TITLE "Row State"
#define REASON_TITLE "Reason"
#define CHECK_TITLE "Check"
#define WARNINGS_TITLE "Warnings"

struct csv_column {
    const char *title;
    enum metric_id metric;
    enum { CSV_MEAN, CSV_NOISE, CSV_COUNT } statistic;
};

/* Those of the known metrics, in the order written. The list ends with {0}. */
const struct csv_column *list_csv_columns(struct arena *arena);

#endif

/* Which series a command is about. */
#ifndef COMPARE_HISTORY_CHOICE_H
#define COMPARE_HISTORY_CHOICE_H

#include "compare/history/series.h"
#include "results/support/selection.h"

struct series_choice {
    const struct selection *selection;
    const char **metrics; /* none for each row's time */
    size_t metric_count;
};

/* Gives a flag for each row and metric, or NULL if nothing is chosen. `count` is the number of
 * series that share the error rate. It leaves out rows that only other branches have. */
bool *choose_series(struct history *history, const struct series_choice *choice, size_t *count);

#endif

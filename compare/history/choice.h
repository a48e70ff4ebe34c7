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

/* By row, then by metric: whether it is chosen. NULL where nothing is. `count` is how many
 * series share the error rate, which the rows of other branches must not change. */
bool *choose_series(struct history *history, const struct series_choice *choice, size_t *count);

#endif

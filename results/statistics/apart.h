/* The estimate of a change between two runs that were made apart, from their summaries alone. */
#ifndef RESULTS_STATISTICS_APART_H
#define RESULTS_STATISTICS_APART_H

#include "results/statistics/decision.h"
#include "results/statistics/summary.h"

#include <stdbool.h>

struct separate_runs {
    struct timing ref, cmp;
    double loss;        /* of the means, signed so that worse is positive */
    bool outside_noise; /* by the published rule, which labels the row */
    double offset;      /* the fixed amount by which any two processes differ */
};

struct apart_estimate {
    struct estimate estimate;
    const char *how; /* ends "5% slower" where that is not the plain difference of the means */
};

/* Two runs cannot be given more processes, so these intervals end at the estimate, and bound a
 * change from below only. */
struct apart_estimate apart_by_means(struct separate_runs runs);
struct apart_estimate apart_by_medians(struct separate_runs runs);

#endif

/* The estimate of a change from visits that were made in pairs, each pair in fresh processes.
 *
 * The samples of one process share its offset, so the process is the unit of evidence:
 * pair_visits turns two visits into one log ratio. Rows of about one length vary alike, so each
 * row first adds its paired_spread to its program's pool (spread.h). Then paired_estimate gives a
 * row's interval from its own ratios, with the other rows' spread as a prior. This is the moderated
 * t of Smyth (2004), and it gives most rows an interval after a single pair of processes.
 * decision.h takes the estimate from there. docs/statistics.md works through an example. */
#ifndef RESULTS_STATISTICS_PAIRED_H
#define RESULTS_STATISTICS_PAIRED_H

#include "results/statistics/decision.h"
#include "results/statistics/reduction.h"
#include "results/statistics/spread.h"

#include <stdbool.h>

enum { PAIRED_MOST_PROCESSES = 100 };

enum statistic { BY_TYPICAL, BY_MEAN, STATISTICS };

struct visit_pair {
    float times[STATISTICS][2]; /* the reference's, then the candidate's */
    float variance[STATISTICS]; /* of the log ratio, as far as the samples show it */
};

struct paired_rule {
    double alpha;      /* the chance that an end of this row's interval is wrong, over all looks */
    double table_rows; /* they share alpha for claiming any change at all */
    double resolution; /* the finest change that is of interest */
    struct spread prior;
};

struct paired_estimate {
    struct estimate estimate;
    /* An end of `estimate` stays at zero until a change is shown for the table as a whole. This is
     * the interval that the row would have if it were the only one. */
    struct estimate alone;
    double ref; /* the reference's time; NAN without any process */
    size_t processes;
    bool has_outliers; /* on one side, so more samples must tell a slow path from a stall */
    bool by_means;     /* they recur, so the means were compared and not the typical times */
};

struct visit_pair pair_visits(struct reduction ref, struct reduction cmp);

/* What a row adds to the pool. `count` is from 1 to PAIRED_MOST_PROCESSES, here and below. */
struct spread paired_spread(const struct visit_pair *pairs, size_t count);

struct paired_estimate paired_estimate(const struct visit_pair *pairs, size_t count,
                                       const struct paired_rule *rule);

#endif

/* How two sides differ, from visits made in pairs, each pair in fresh processes.
 * docs/statistics.md gives the rules and their reasons. */
#ifndef RESULTS_STATISTICS_PAIRED_H
#define RESULTS_STATISTICS_PAIRED_H

#include "results/statistics/reduction.h"
#include "results/statistics/spread.h"
#include "results/statistics/trend.h"

#include <stdbool.h>

enum { PAIRED_FIRST_INTERVAL = 6, PAIRED_MOST_PROCESSES = 100 };
/* Of the defaults, that of the shortest rows. */
#define PAIRED_WIDEST_RESOLUTION 0.025

/* The reference's, then the candidate's. */
struct visit_pair {
    float typical[2], mean[2];
    float variance; /* of the log ratio of the typical values, as far as the samples show it */
};

struct paired_rule {
    double error; /* the chance, over all looks, that this row's interval misses */
    double min_effect, resolution;
};

struct paired_estimate {
    double ref, cmp;  /* the change is cmp / ref - 1 */
    double low, high; /* its interval; infinite where there is none yet */
    enum trend trend;
    size_t processes;
    bool by_means; /* one side has a slow path, so means were compared, not typical values */
};

static inline double paired_change(struct paired_estimate estimate)
{
    return estimate.cmp / estimate.ref - 1;
}

struct visit_pair pair_visits(struct reduction ref, struct reduction cmp);

/* Fewer processes than this cannot show FAST or SLOW. */
size_t paired_least_processes(double error);

/* The look after `count` processes, from 1 to PAIRED_MOST_PROCESSES. A `last` one also spends the
 * error that was kept for later ones. */
struct paired_estimate paired_look(const struct visit_pair *pairs, size_t count,
                                   const struct paired_rule *rule, bool last);

/* Whether the estimate is over the budget, or a slow path that is only suspected would be. */
bool paired_looks_over(const struct visit_pair *pairs, size_t count, const struct paired_rule *rule,
                       double budget);

/* Whether a whole interval, at the rule's error, lies over the budget; if so, gives it as SLOW. */
bool paired_prove_over(const struct visit_pair *pairs, size_t count, const struct paired_rule *rule,
                       double budget, struct paired_estimate *estimate);

/* An interval from the first process on, where other rows show how far processes differ. It has no
 * trend: it can rule a slowdown out, but two speed modes could fake one. */
struct paired_estimate paired_early_look(const struct visit_pair *pairs, size_t count,
                                         const struct paired_rule *rule, struct spread pooled);

#endif

/* The two questions that are asked of every estimated change, whatever evidence it came from.
 *
 * First the evidence gives an estimate: paired.h makes one from the processes of `ab`, and apart.h
 * from two separate runs. Then `decide` holds it against a budget, and `trend_of` gives its label.
 * The gate, the policy of `ab`, `tune`, `bisect` and the history all call these two.
 * docs/statistics.md follows one row through them. */
#ifndef RESULTS_STATISTICS_DECISION_H
#define RESULTS_STATISTICS_DECISION_H

#include "results/statistics/trend.h"

/* A row that lies just at its budget could be measured for ever. With this much room above the
 * budget, any interval that is narrower than 1% decides. */
#define DEFAULT_TOLERANCE 0.01

/* 105 over 100 is a hair more than 5% in binary, and must not count as beyond 5%. */
#define ROUNDING_SLACK 1e-12

/* Ratios, signed so that worse is positive: 0.05 is 5% slower. */
struct estimate {
    double change;
    double low, high; /* infinite where the evidence sets no bound */
};

enum decision { DECISION_OPEN, DECISION_UNDER, DECISION_OVER };

/* OVER if the whole interval is above the budget. Otherwise UNDER if all of it is below the budget
 * plus the tolerance. A budget of INFINITY is none, and any estimate is under it. */
enum decision decide(struct estimate estimate, double budget, double tolerance);

/* SLOW or FAST if the interval excludes zero and the change is at least `min_effect`. Otherwise
 * SAME if the interval lies within `resolution` of zero. */
enum trend trend_of(struct estimate estimate, double resolution, double min_effect);

#endif

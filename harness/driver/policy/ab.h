/* The policy of `ab`: passes over the rows that are still open, until each is decided.
 * docs/statistics.md gives the rules and their reasons. */
#ifndef HARNESS_DRIVER_POLICY_AB_H
#define HARNESS_DRIVER_POLICY_AB_H

#include "harness/driver/policy/policy.h"
#include "results/statistics/paired.h"

/* The metrics that can be judged: TIMER_CALL and TIMER_DEVICE. */
enum { AB_METRICS = TIMER_DEVICE + 1 };

struct ab_row {
    bool has_side[2];           /* by REF and CMP */
    size_t program;             /* any label; a program's rows are adjacent */
    double budgets[AB_METRICS]; /* ratios; INFINITY for none */
};

struct ab_settings {
    bool judged[AB_METRICS];    /* a row with no device times is judged by TIMER_CALL instead */
    struct result_pairing rule; /* its table_rows may be 0, for the rows given */
    double aim_seconds;         /* of visits; INFINITY for none */
    unsigned min_samples;       /* of each visit; 0 for the default */
    bool stop_at_budget;
    uint64_t seed;
};

struct ab_outcome {
    struct paired_estimate estimate;
    /* By side, estimate.processes of each. */
    const double *typicals[2], *means[2];
};

double ab_default_aim(size_t row_count, bool by_device_time);

/* An order's `row` indexes `rows`, and its `process` is the pass, from 0. Both arguments are
 * copied, and all memory is the arena's. */
struct policy *ab_policy(struct arena *arena, const struct ab_settings *settings,
                         const struct ab_row *rows, size_t row_count);

/* The row's outcome if it gets no more visits. It has no processes where a side is missing, was
 * skipped or failed, or never gave the metric. A metric that is not judged has whatever the
 * visits made for the other one show. */
struct ab_outcome ab_outcome(const struct policy *policy, struct arena *arena, size_t row,
                             enum timer metric);

/* An estimate, in constant time; NAN before the second visit. */
double ab_seconds_left(const struct policy *policy);

#endif

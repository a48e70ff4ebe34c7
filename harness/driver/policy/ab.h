/* The policy of `ab`: passes over the rows that are still open, until each has its answer.
 *
 * A pass takes one program at a time, in a fresh process for each side, through three steps:
 * 1. It traces the rows, which tells what kernels each side runs and gives their device times.
 * 2. It times the rows that need samples without a trace. The sides take short turns at this.
 * 3. It asks evidence.h for each row's answer, and closes the rows that have one.
 * docs/statistics.md gives the rules and their reasons. */
#ifndef HARNESS_DRIVER_POLICY_AB_H
#define HARNESS_DRIVER_POLICY_AB_H

#include "harness/driver/policy/evidence.h"
#include "harness/driver/policy/policy.h"

struct ab_row {
    struct policy_row known;
    bool has_side[2];           /* by REF and CMP */
    bool exclusive;             /* its GPU takes only one process at a time */
    double budgets[AB_METRICS]; /* ratios; INFINITY for none */
};

struct ab_settings {
    bool judged[AB_METRICS];    /* a row with no device times is judged by TIMER_CALL instead */
    struct result_pairing rule; /* its table_rows may be 0, for the rows given */
    unsigned min_samples;       /* of each visit; 0 for the default */
    bool stop_at_budget;        /* a row under its budget gets no visits to show a smaller change */
    bool has_time_limit;        /* so no row is given up before its last possible process */
    uint64_t seed;
};

/* A request's `row` indexes `rows`, and its `process` is the pass, from 0. Both arguments are
 * copied, and all memory is the arena's. */
struct policy *ab_policy(struct arena *arena, const struct ab_settings *settings,
                         const struct ab_row *rows, size_t row_count);

/* Ends the pass that a deadline may have cut short. Call it once, before asking for answers. */
void ab_finish(struct policy *policy);

/* It has no processes where a side is missing, was skipped or failed, or never gave the metric. A
 * metric that is not judged has whatever the visits made for the other one show. */
const struct ab_answer *ab_answer(const struct policy *policy, size_t row, enum timer metric);

#endif

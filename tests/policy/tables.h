/* Tables for the policy of `ab`, and what becomes of them in the simulator. */
#ifndef TESTS_POLICY_TABLES_H
#define TESTS_POLICY_TABLES_H

#include "harness/driver/policy/ab.h"
#include "tests/policy/simulator.h"

struct trial_table {
    struct simulated_machine machine;
    struct simulated_row *rows;
    size_t count;
    struct ab_settings settings;
    double budget; /* of every row and metric */
};

/* 28 rows as long as those of Thrust's minmax_element, or else of CUB's sum. */
struct trial_table usual_table(struct arena *arena, bool synchronises);

/* NVBench rows like those of eight of CCCL's programs, 516 in all and then again, with a budget of
 * 5% at which they stop. */
struct trial_table suite_table(struct arena *arena, size_t count);

void change_all_rows(struct trial_table *table, double change);

/* The policy, and a simulator for it. */
struct policy *begin_trial(struct arena *arena, const struct trial_table *table, uint64_t seed,
                           struct simulator *simulator);

/* Shares of all tables, and of the rows that were counted. */
struct trial_rates {
    double tables_changed, tables_failed; /* with a FAST or SLOW row; with one over its budget */
    double trends[4], failed, covered, by_means;
    double change, processes; /* the counted rows' means */
    double seconds, longest;
    double passes; /* the cost in whole passes, leaving aside what makes the first one thorough */
};

/* Counts the rows of at least `shortest` seconds; where only some rows have changed, only those.
 * Device time is counted where it is judged. */
struct trial_rates run_trials(const struct trial_table *table, unsigned tables, double shortest);

#endif

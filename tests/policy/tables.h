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
    /* Rates count the rows between these times; where only some rows have changed, only those.
     * They are of device time where that is judged. */
    double shortest, longest;
};

/* 28 rows as long as those of Thrust's minmax_element, or else of CUB's sum. */
struct trial_table usual_table(struct arena *arena, bool synchronises);

/* NVBench rows like those of eight of CCCL's programs, 516 in all and then again, with a budget of
 * 5% at which they stop. */
struct trial_table suite_table(struct arena *arena, size_t count);

/* Judges device time in place of event time. */
void judge_by_device(struct trial_table *table);

/* Of the candidate, in each row. */
void change_all_rows(struct trial_table *table, struct simulated_side change);

/* What may mislead a comparison. All but the first leave processes almost no other spread, which
 * would hide them. */
enum hazard {
    HAZARD_OFFSETS,
    HAZARD_ROW_MODES,
    HAZARD_PROCESS_MODES,
    HAZARD_DRIFT,
    HAZARD_SECOND_TURN,
    HAZARD_STALLS,
    HAZARD_SLOW_PATHS,
    HAZARD_COARSE_TIMER,
    HAZARDS
};

extern const char *const hazard_names[HAZARDS];

void add_hazard(struct trial_table *table, enum hazard hazard);

/* The policy, and a simulator for it. */
struct policy *begin_trial(struct arena *arena, const struct trial_table *table, uint64_t seed,
                           struct simulator *simulator);

/* Shares of all tables, and of the rows that were counted. */
struct trial_rates {
    double tables_changed, tables_failed; /* with a FAST or SLOW row; with one over its budget */
    double trends[4], failed, covered, by_means;
    double change, processes; /* the counted rows' means */
    double seconds, most_seconds;
};

/* Seeds run from 0. */
struct trial_rates run_trials(const struct trial_table *table, unsigned tables);

#endif

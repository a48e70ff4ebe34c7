/* Tables for the policy of `ab`, and what becomes of them in the simulator. */
#ifndef TESTS_POLICY_TABLES_H
#define TESTS_POLICY_TABLES_H

#include "compare/comparison.h"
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

/* Rows like those of 14 of CCCL's programs, 542 in all and then again, with a budget of 5%. */
struct trial_table suite_table(struct arena *arena, size_t count);

/* The suite's rows, or for 28 rows those of minmax_element, with a budget of 5%. */
struct trial_table gate_table(struct arena *arena, size_t count);

/* Makes the first row that synchronises one of 20 us, and gives its place. */
size_t row_of_20_us(struct trial_table *table);

/* Judges device time in place of event time. */
void judge_by_device(struct trial_table *table);

/* Of the candidate, in each row. With no work_hash, its kernels are unknown. */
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

/* Shares of all tables, and of the rows that were counted, as the real gate judges them. */
struct trial_rates {
    double tables_changed;             /* with a FAST or SLOW row */
    double tables_failed, tables_open; /* that exit with 1, and with 2 */
    double trends[VERDICT_KINDS], failed, covered;
    double change, processes; /* the counted rows' means */
    double seconds;
};

/* Seeds run from 0. */
struct trial_rates run_trials(const struct trial_table *table, unsigned tables);

#endif

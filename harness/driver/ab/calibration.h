/* How `ab` does on this machine, where the truth is known: a benchmark against itself. */
#ifndef HARNESS_DRIVER_AB_CALIBRATION_H
#define HARNESS_DRIVER_AB_CALIBRATION_H

#include "harness/driver/ab/study.h"

#include <stdio.h>

struct calibration_settings {
    uint64_t unchanged_runs, planted_runs;
    const double *slowdowns; /* ascending */
    size_t slowdown_count;
    struct ab_settings ab;
    const char *folder; /* for each comparison's JSON, or NULL */
    const char *const *argv;
};

/* Rows at least this long are also counted apart. */
#define LONG_ROW_SECONDS 50e-6

/* The runs with one planted slowdown, or with none. */
struct calibration_tally {
    double slowdown;
    size_t runs, runs_with_a_change;
    size_t rows[TREND_SLOW + 1]; /* by status */
    size_t long_rows, long_rows_slow;
    double longest_run;
};

struct calibration {
    const char *benchmark;
    struct calibration_tally *tallies; /* the unchanged runs first */
    size_t tally_count;
};

bool calibration_measure(struct loop *loop, const struct plan *plan,
                         const struct plan_benchmark *benchmark,
                         const struct calibration_settings *settings,
                         struct calibration *calibration, struct error *error);

void calibration_print(struct arena *arena, const struct calibration *calibration, FILE *stream);

#endif

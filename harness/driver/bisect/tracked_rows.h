/* The few rows that show a slowdown best, which are all that a bisection times. */
#ifndef HARNESS_DRIVER_BISECT_TRACKED_ROWS_H
#define HARNESS_DRIVER_BISECT_TRACKED_ROWS_H

#include "compare/comparison.h"
#include "harness/driver/ab/study.h"
#include "harness/protocol/wire.h"

struct tracked_row {
    const char *label;     /* as plan_row_label gives it */
    const char *benchmark; /* as -b takes it */
    const char *metric;    /* by which it is slower */
    size_t choice;         /* the -b that selected it, from 1; or 0 */
    double loss;           /* from the good commit to the bad one; infinite for a call that hangs */
};

struct tracked_rows {
    struct tracked_row *items;
    size_t count;
};

wire_coder tracked_rows_code;

struct slow_rows {
    const struct compared_row **items;
    size_t count;
};

/* Whether its call took too long to finish. The row may be NULL. */
bool call_hangs(const struct result_row *row);
/* The study's pair that the row was measured as. */
const struct pair *pair_of(const struct study *study, const struct compared_row *row);

/* Where there are budgets, it takes only rows that do not pass theirs. */
struct tracked_rows choose_tracked_rows(struct arena *arena, const struct study *study,
                                        struct slow_rows slow,
                                        const struct compare_options *options);
/* Whether one of these rows is tracked, and slower by enough to be a step. */
bool tracked_rows_confirm(struct arena *arena, const struct study *study, struct slow_rows slow,
                          struct tracked_rows tracked);

/* After these, only the tracked rows' benchmarks are built, and only their metrics are judged. */
void narrow_selection(struct selection *selection, struct tracked_rows tracked);
void narrow_judging(struct arena *arena, struct compare_options *options,
                    struct tracked_rows tracked);
/* Drops the other pairs, and asks only for the precision that the smallest step needs. */
void narrow_study(struct arena *arena, struct study *study, struct tracked_rows tracked);

#endif

/* The few rows that show a slowdown best, which are all that a bisection times. */
#ifndef HARNESS_DRIVER_BISECT_WITNESSES_H
#define HARNESS_DRIVER_BISECT_WITNESSES_H

#include "compare/comparison.h"
#include "harness/driver/ab/study.h"
#include "harness/protocol/wire.h"

struct witness {
    const char *label;     /* as plan_row_label gives it */
    const char *benchmark; /* as -b takes it */
    const char *metric;    /* by which it is slower */
    size_t choice;         /* the -b that selected it, from 1; or 0 */
    double loss;           /* over all the commits; infinite for a call that hangs */
};

struct witnesses {
    struct witness *items;
    size_t count;
};

wire_coder witnesses_code;

struct slow_rows {
    const struct compared_row **items;
    size_t count;
};

/* Whether its call took too long to finish. The row may be NULL. */
bool call_hangs(const struct result_row *row);
/* The study's pair that the row was measured as. */
const struct pair *pair_of(const struct study *study, const struct compared_row *row);

/* Where there are budgets, it takes only rows that do not pass theirs. */
struct witnesses choose_witnesses(struct arena *arena, const struct study *study,
                                  struct slow_rows slow, const struct compare_options *options);
/* Whether one of these rows is a witness, and slower by enough to be a step. */
bool witnesses_bear_out(struct arena *arena, const struct study *study, struct slow_rows slow,
                        struct witnesses witnesses);

/* So that only their benchmarks are built, and only their metrics judged. */
void narrow_selection(struct selection *selection, struct witnesses witnesses);
void narrow_judging(struct arena *arena, struct compare_options *options,
                    struct witnesses witnesses);
/* Drops the other pairs, and sets the rule to what a step needs. */
void narrow_study(struct arena *arena, struct study *study, struct witnesses witnesses);

#endif

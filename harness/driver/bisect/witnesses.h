/* The few rows that show a slowdown best, which are all that a bisection times. */
#ifndef HARNESS_DRIVER_BISECT_WITNESSES_H
#define HARNESS_DRIVER_BISECT_WITNESSES_H

#include "compare/comparison.h"
#include "harness/driver/ab/study.h"
#include "harness/protocol/wire.h"

struct witness {
    const char *label;     /* as plan_row_label gives it */
    const char *benchmark; /* as -b takes it */
    size_t choice;         /* the -b that selected it, from 1; or 0 */
    double loss;           /* over all the commits */
};

struct witnesses {
    struct witness *items;
    size_t count;
};

wire_coder witnesses_code;

/* Among the SLOW rows; where there are budgets, among those that are over theirs. */
struct witnesses choose_witnesses(struct arena *arena, const struct study *study,
                                  const struct comparison *comparison);

/* So that only their benchmarks are built. */
void narrow_selection(struct selection *selection, struct witnesses witnesses);
/* Drops the other pairs, and sets the rule to what a step needs. */
void narrow_study(struct arena *arena, struct study *study, struct witnesses witnesses);

#endif

/* Change-point detection in one series. docs/history.md gives the method and its reasons. */
#ifndef COMPARE_HISTORY_STEPS_H
#define COMPARE_HISTORY_STEPS_H

#include "results/support/arena.h"

enum {
    SHORTEST_LEVEL = 3, /* runs; anything shorter is a spike */
    STEP_REACH = 12,    /* runs on either side of a step that are weighed as its place */
};

struct step_rule {
    double false_alarm; /* the chance of any step in an unchanged series */
    double min_effect;  /* smaller steps are left out */
};

/* 1 in 20, and 1%. */
extern const struct step_rule default_step_rule;

struct step {
    size_t at;                /* the first value after it */
    double before, after;     /* the medians of the two levels */
    double change, low, high; /* a ratio, and its 95% interval; infinite from a level of 0 */
    /* The log of how much less likely the step is at `at - STEP_REACH + i`. May be infinite. */
    float penalty[2 * STEP_REACH + 1];
    double chance; /* that it is at a place with no penalty */
};

/* The values must be finite. Gives the number of steps, which are in order. */
size_t find_steps(struct arena *arena, const double *values, size_t count,
                  const struct step_rule *rule, struct step **steps);

#endif

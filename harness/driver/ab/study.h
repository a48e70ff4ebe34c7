/* Pairs of rows, timed against each other in one pair of fresh processes after another. */
#ifndef HARNESS_DRIVER_AB_STUDY_H
#define HARNESS_DRIVER_AB_STUDY_H

#include "harness/driver/loop/loop.h"
#include "harness/driver/policy/ab.h"

struct pair {
    const struct plan_row *rows[2]; /* one may be NULL; the other is then measured alone */
    size_t index;                   /* among the pairs of all shards */
    bool unchanged_code;            /* so it is not measured */
    double budgets[AB_METRICS];
};

static inline const struct plan_row *pair_row(const struct pair *pair)
{
    return pair->rows[CMP] ? pair->rows[CMP] : pair->rows[REF];
}

struct study {
    struct pair *pairs;
    size_t count;
    struct ab_settings settings;
    double planted; /* the share by which CMP's calls are made longer */

    /* Set by study_run. */
    struct policy *policy;
    struct tally *tallies[2];
};

/* Event time, at 95% confidence and a least effect of 0.5%. */
extern const struct ab_settings default_ab_settings;

/* With no budgets. */
struct pair *study_add(struct arena *arena, struct study *study, const struct plan_row *ref,
                       const struct plan_row *cmp);
/* As loop_run. */
bool study_run(struct study *study, struct loop *loop, struct error *error);

/* A side's visit that was skipped or failed, the candidate's first; or NULL. */
const struct visit *study_fault(const struct study *study, size_t pair);
/* Both sides as one result: the candidate's, with the other as its reference. */
struct result *study_result(const struct study *study, const struct loop *loop,
                            const char *const labels[2], const char *const *argv);

#endif

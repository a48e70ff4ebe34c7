/* Pairs of rows, timed against each other in one fresh process after another until decided. */
#ifndef HARNESS_DRIVER_AB_STUDY_H
#define HARNESS_DRIVER_AB_STUDY_H

#include "harness/driver/loop/campaign.h"
#include "harness/driver/plan/plan.h"
#include "results/migration/process_times.h"

enum { REF, CMP };

/* Starts as {.rows = {...}, .index = ...}. */
struct pair {
    const struct plan_row *rows[2]; /* one may be NULL; the other is then measured alone */
    size_t index;                   /* among the pairs of all shards */

    bool reached, closed;
    struct outcome outcomes[2]; /* each side's samples from all processes, in its sides[0] */
    double *times[2];           /* each side's time in each process */
    size_t processes;
    double longest_job;
    struct paired_verdict verdict;
};

static inline const struct plan_row *pair_row(const struct pair *pair)
{
    return pair->rows[CMP] ? pair->rows[CMP] : pair->rows[REF];
}

struct study {
    struct pair *pairs;
    size_t count;
    struct result_pairing rule;
    bool own_copies; /* a module compared with itself is loaded twice, like two builds */

    /* No processes beyond the first PAIRED_FIRST_LOOK are begun that would end later than this,
     * on the monotonic clock. The campaign's deadline, if any, cuts off even those. */
    double aim;
};

/* 95% confidence, and a least effect of 0.5%; table_rows is left to fill in. */
extern const struct result_pairing default_pairing_rule;

/* The default aim for a study that starts at `start`. */
double study_default_aim(double start, size_t pair_count);

/* False where the campaign was stopped. Running out of time is no failure. */
bool study_run(struct study *study, struct campaign *campaign, struct error *error);

/* Both sides as one result: the candidate's, with the other as its reference. */
struct result *study_result(const struct study *study, const struct campaign *campaign,
                            const char *const labels[2], int argc, char **argv);

#endif

/* The steps of a whole store, gathered by the commit at which they came. */
#ifndef COMPARE_HISTORY_FINDINGS_H
#define COMPARE_HISTORY_FINDINGS_H

#include "compare/history/choice.h"
#include "compare/history/steps.h"

#include <stdio.h>

struct found_step {
    const struct stored_row *row;
    const struct metric *metric;
    struct step step;
    /* Where each point from step.at - STEP_REACH - 1 on was taken. */
    struct point_origin {
        uint32_t run, setup;
    } near[2 * STEP_REACH + 2];
    struct point_origin before, after; /* on both sides of its finding's commit */
    bool is_placed;
};

struct finding {
    size_t commit;                   /* the first after the step */
    const struct found_step **steps; /* the greatest first */
    size_t count, worse_count;
    const char **new_setup; /* such as "driver 570.1 to 580.2" */
    size_t new_setup_count;
    const char *explanation; /* of the greatest step; or NULL */
};

struct findings {
    struct history *history;
    const bool *chosen;
    size_t series_count;
    struct found_step *steps; /* by series, then by time */
    size_t step_count;
    struct finding *items; /* oldest first */
    size_t count;
};

/* The rule's false_alarm holds for all the chosen series together. Failures are the store's. */
struct findings find_findings(struct history *history, const struct series_choice *choice,
                              struct step_rule rule);

static inline bool step_is_worse(const struct found_step *found)
{
    return (found->step.after > found->step.before) != found->metric->higher_is_better;
}

static inline const struct stored_commit *commit_of(const struct history *history,
                                                    struct point_origin origin)
{
    return &history->commits[history->runs[origin.run].commit];
}

/* From the work that the runs on its two sides recorded; NULL where there is none. */
const char *explain_step(struct arena *arena, struct history *history,
                         const struct found_step *found);
/* "20 commits along main" */
const char *findings_scope(struct arena *arena, const struct history *history);
/* NULL unless the step lies between two of git's commits that may have others between them. */
const char *bisect_command_for(struct arena *arena, const struct history *history,
                               const struct found_step *found);
/* "3 series worse, 1 better" */
const char *finding_summary(struct arena *arena, const struct finding *finding);
/* "+4.10% to +5.90%" */
const char *step_interval(struct arena *arena, const struct step *step);

void findings_write_markdown(const struct findings *findings, FILE *stream);
void findings_write_json(const struct findings *findings, FILE *stream);
void findings_write_html(const struct findings *findings, FILE *stream);

#endif

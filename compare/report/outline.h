/* What the summary and the page both say first, as plain text. */
#ifndef COMPARE_REPORT_OUTLINE_H
#define COMPARE_REPORT_OUTLINE_H

#include "compare/explain.h"
#include "compare/facts.h"
#include "compare/report/ranking.h"
#include "compare/report/rerun.h"

/* A few rows of one category. */
struct highlight {
    const char *title;
    struct row_list shown;
    const char *left_out; /* a sentence, or NULL */
};

enum {
    HIGHLIGHT_WORST,
    HIGHLIGHT_EXCUSED,
    HIGHLIGHT_UNDECIDED,
    HIGHLIGHT_GAINS,
    HIGHLIGHT_KERNELS,
    HIGHLIGHTS
};

struct outline {
    struct ranking ranking;
    enum verdict verdict; /* of the whole comparison */
    const char *headline;
    const char *lead_title;          /* "Worst" or "Best" */
    const struct compared_row *lead; /* the row that the headline names, or NULL */
    const char *lead_change;         /* or what broke */
    const char *totals;
    struct facts facts;
    struct highlight highlights[HIGHLIGHTS];
    struct causes causes;        /* the most important */
    const char *causes_left_out; /* a sentence, or NULL */
    struct rerun rerun;          /* of the failed, slow and undecided rows */
    struct rerun rerun_open;     /* of the undecided rows that have budgets, unless those are all */
};

struct outline outline_comparison(struct arena *arena, const struct comparison *comparison);

/* The last step of that, once the ranking and the highlights are there. */
void add_headline(struct arena *arena, const struct comparison *comparison,
                  struct outline *outline);

/* "+12.00%", or "+800.00% (9.0x slower)" from a factor of two; "" without a diff. */
const char *change_label(struct arena *arena, const struct metric *metric, double diff);

#endif

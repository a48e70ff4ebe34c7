/* Two results, matched row by row and judged.
 *
 * compare_results (compare.h) makes a comparison in these steps. It matches rows into tables
 * (match.h), refuses budgets that cover no row (budget.h), applies -b and -a (filter.h), and notes
 * what differs between the runs (notes.h). Then it judges each row (judge.h), holds it against its
 * budget (gate.h) and explains it (explain.h). The writers in render/ and report/ only read it.
 *
 * It lives in the caller's arena, points into the results, and holds plain text, which writers must
 * escape. */
#ifndef COMPARE_COMPARISON_H
#define COMPARE_COMPARISON_H

#include "compare/name_pair.h"
#include "results/result.h"
#include "results/support/selection.h"

#include <math.h>

enum verdict {
    VERDICT_SAME,
    VERDICT_FAST,
    VERDICT_SLOW,
    VERDICT_UNKNOWN, /* shown as ???? */
    VERDICT_FAIL,
    /* These are listed under the table, with no status. */
    VERDICT_NEW,
    VERDICT_MISSING,   /* and allowed to be */
    VERDICT_SKIPPED,   /* measured on neither side */
    VERDICT_UNCHANGED, /* not measured, as the code is the same */
    VERDICT_KINDS
};

/* Whether a row's two sides run the same machine code in the same launches. */
enum kernels { KERNELS_UNKNOWN, KERNELS_SAME, KERNELS_DIFFER, KERNELS_KINDS };

/* One --fail-above or --accept, for the rows that meet all its conditions. */
struct budget {
    const char *text;      /* as typed */
    double limit;          /* a ratio */
    const char *benchmark; /* a pattern, or NULL */
    struct axis_choices axes;
    const char *metric;     /* or NULL for all */
    const char *reason;     /* of an --accept; otherwise NULL */
    const char *origin;     /* "FILE:LINE", or NULL for the command line */
    bool may_match_nothing; /* the user chose some rows, and may have left out all that it covers */
};

/* Starts as {0}. */
struct compare_options {
    const struct selection *selection; /* or NULL */
    struct name_pair *pairs;
    size_t pair_count;
    struct budget *budgets;
    size_t budget_count;
    struct budget *removals; /* each `accept missing`, whose limit means nothing */
    size_t removal_count;
    const char **merged_lines; /* "FILE:LINE" of each `accept` that the reference has too */
    size_t merged_line_count;
    const char **metrics; /* names, titles or tags; none for gpu-time */
    size_t metric_count;
    const char *crossover_axis; /* or NULL */
    double threshold;           /* smaller differences are hidden */
    bool allow_missing, allow_undecided, ignore_devices, strict;
    bool is_no_gate;        /* set by bisect, whose exit status tells whether it found a commit */
    bool pass_fail;         /* the older labels */
    bool bandwidth_columns; /* for printers */
};

/* Two results to compare. Of two folders' files, either may be absent: it has no benchmarks. */
struct result_pair {
    const struct result *ref, *cmp;
    const char *file;      /* the name within both folders, or NULL */
    const char *cmp_fault; /* fails every row, whatever is allowed; or NULL */
};

struct compared_side {
    const struct result_row *row; /* NULL where this side lacks it */
    double value, noise;          /* of the metric; NAN where there is none */
};

struct compared_row {
    const struct compared_table *table;
    const struct result_row *named; /* a side that exists, for the axes and row_label */
    struct compared_side ref, cmp;
    double diff;      /* cmp / ref - 1; NAN unless both values are usable */
    double loss;      /* diff, with the sign that makes worse positive */
    double low, high; /* the interval of diff in a paired table (may be infinite), otherwise NAN */
    enum verdict verdict;
    enum verdict trend; /* SAME, FAST, SLOW or UNKNOWN: the verdict before budgets and faults */
    const char *reason; /* always there for FAIL and UNKNOWN; may be NULL for the rest */
    bool hidden;        /* by --threshold-diff */
    bool excused;       /* it passes although it is over its budget */
    /* Its interval shows it neither under its budget nor over. The verdict is then UNKNOWN. */
    bool open;
    double resolution; /* of a paired row: SAME means an interval within this; otherwise NAN */
    enum kernels kernels;
    const struct budget *budget;   /* or NULL */
    const struct explanation *why; /* or NULL */
};

/* The rows of one benchmark on one device, by one metric. */
struct compared_table {
    const struct metric *metric;
    bool names_metric; /* the comparison has several */
    const char *title; /* "NAME", or "REF_NAME vs. CMP_NAME" */
    const struct result_pair *files;
    const struct name_pair *pair;             /* that set the two against each other, or NULL */
    const struct result_benchmark *ref, *cmp; /* either may be NULL */
    const struct result_device *ref_device, *cmp_device; /* NULL for the CPU or an absent side */
    const char *device_title; /* "[0] NVIDIA H100", "CPU", or both sides' with " vs. " */
    bool paired;              /* judged by the interval of `ab` rather than by noise */
    struct compared_row *rows;
    size_t row_count;
};

struct comparison {
    const struct compare_options *options;
    const struct result_pair *files;
    size_t file_count;
    const struct metric **metrics;
    size_t metric_count;
    struct compared_table *tables;
    size_t table_count;
    const char **notes; /* for the top: what differs between the runs, shards, unused options */
    size_t note_count;
    struct name_set policy_lines; /* that would pair or accept the missing rows */

    size_t counts[VERDICT_KINDS];
    size_t kernel_counts[KERNELS_KINDS]; /* of the rows with a diff by the first metric */
    size_t open_count;                   /* any makes the exit status 2, unless it is allowed */
    size_t hidden_count;
    size_t unbudgeted_count; /* SLOW rows that passed because no budget covers them */
    size_t excused_count;
    size_t matched_count; /* rows with a diff */
    double geomean_diff;  /* over those of the first metric where it is finite; or NAN */
    const struct compared_row *worst; /* the greatest loss, or NULL */
};

/* True for the two sides of one `ab` result. */
static inline bool files_are_paired(const struct result_pair *files)
{
    return files->cmp->pairing.table_rows && files->ref == files->cmp->reference;
}

/* A time that the harness took, unlike a figure in seconds. */
static inline bool metric_is_time(const struct metric *metric)
{
    return metric->unit == UNIT_SECONDS && !metric->exact;
}

/* gpu-time stands for the CPU's time in a row without a device, and for the batch time in a row
 * that has no other. */
static inline const struct measurement *row_judged(const struct result_row *row,
                                                   const struct metric *metric)
{
    if (metric != METRIC(GPU_TIME))
        return row_find(row, metric);
    const struct measurement *time = row_find(row, row_time_metric(row));
    return time ? time : row_find(row, METRIC(BATCH_TIME));
}

static inline bool verdict_has_status(enum verdict verdict)
{
    return verdict <= VERDICT_FAIL;
}

/* Whether undecided rows keep the gate from passing. */
static inline bool undecided_rows_block(const struct comparison *comparison)
{
    return comparison->open_count && !comparison->options->allow_undecided &&
           !comparison->options->is_no_gate;
}

/* True for the rows that kernel_counts counts as KERNELS_DIFFER, by any metric. */
static inline bool runs_other_kernels(const struct compared_row *row)
{
    return row->kernels == KERNELS_DIFFER && !isnan(row->diff);
}

/* Over the rows of the first table's metric that have a finite ratio; NAN if there are none. */
double tables_geomean_diff(const struct compared_table *tables, size_t table_count);

/* "SAME" (or "PASS"), "FAST", "SLOW", "????", "FAIL", "New", "Missing", "Skipped" or "Unchanged".
 */
const char *verdict_label(const struct compare_options *options, enum verdict verdict);

/* The same for people to read: "undecided" in place of "????". */
const char *verdict_word(const struct compare_options *options, enum verdict verdict);

/* "same" or "other"; NULL where it is unknown. */
const char *kernels_label(enum kernels kernels);

/* "Time" for gpu-time, which may be either's; otherwise the metric's title. */
const char *metric_title(const struct metric *metric);

/* "slower" or "faster", "larger" or "smaller". */
const char *change_word(const struct metric *metric, bool increase);

/* The title, after the file's name where folders are compared. */
const char *compared_table_label(struct arena *arena, const struct compared_table *table);

/* "TITLE T=I8 Elements=2^20", with the file or the device where there are several. */
const char *compared_row_label(struct arena *arena, const struct compared_row *row);

/* "+1.00% to +3.00%"; "" without a finite interval. */
const char *interval_label(struct arena *arena, const struct compared_row *row);

#endif

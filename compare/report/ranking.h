/* The order in which rows and tables deserve a reviewer's attention. */
#ifndef COMPARE_REPORT_RANKING_H
#define COMPARE_REPORT_RANKING_H

#include "compare/comparison.h"

struct row_list {
    const struct compared_row **rows;
    size_t count;
};

struct ranked_table {
    const struct compared_table *table;
    struct row_list worst_first;
};

struct ranking {
    struct row_list worst_first;
    struct ranked_table *tables; /* by their worst rows */
    size_t table_count;
};

/* Every verdict, the worst first. */
extern const enum verdict worst_verdicts[VERDICT_KINDS];

/* True for a FAIL that ran and gave no usable value. */
bool row_is_broken(const struct compared_row *row);

/* The categories of suspect row. An open one is undecided about its budget. */
enum category {
    CATEGORY_FAULT,
    CATEGORY_FAIL,
    CATEGORY_SLOW,
    CATEGORY_OPEN,
    CATEGORY_UNDECIDED,
    CATEGORY_EXCUSED,
    CATEGORY_COUNT
};

/* CATEGORY_COUNT for a row that is not suspect. */
enum category category_of(const struct compared_row *row);

/* Greater is worse: errors, lost rows, then FAIL and SLOW rows by their diff, then the rest. */
double row_severity(const struct compared_row *row);

/* Negative, zero or positive, as for qsort. */
int order_in_file(const struct compared_row *first, const struct compared_row *second);

/* For qsort on pointers to rows. */
int order_worst_first(const void *one, const void *other);

/* The undecided rows that have budgets, the slowest first. */
struct row_list open_rows(struct arena *arena, const struct comparison *comparison);

struct ranking rank_rows(struct arena *arena, const struct comparison *comparison);

#endif

/* Where along one axis the winner changes. */
#ifndef COMPARE_CROSSOVER_H
#define COMPARE_CROSSOVER_H

#include "compare/comparison.h"

struct crossover_point {
    double position;
    const struct axis_value *value; /* the same, for labels */
    const struct compared_row *row;
};

/* Between two points with opposite winners. Rows that are SAME or ???? have no winner. */
struct crossing {
    const struct crossover_point *before, *after;
    double position; /* where straight lines between neighbouring points meet */
};

/* The rows of a table that differ only in the axis. */
struct crossover_series {
    const char *label;              /* the other axes: "T{ct}=I32 Elements=2^28" */
    struct result_row others;       /* holds those axes and nothing else */
    struct crossover_point *points; /* rows with a diff, by rising position */
    size_t point_count;
    struct crossing *crossings;
    size_t crossing_count;
    /* Where each side loses by the greatest factor; NULL if it never loses. */
    const struct crossover_point *worst_for_ref, *worst_for_cmp;
};

struct crossover {
    struct crossover_series *series;
    size_t series_count; /* 0 where the table has no such numeric axis */
};

struct crossover crossover_find(struct arena *arena, const struct compared_table *table,
                                const char *axis);

/* How many times the loser's value is the winner's. */
double crossover_loss(const struct crossover_point *point);

#endif

/* Results without a comparison: the implementations of each algorithm, lined up row by row. */
#ifndef COMPARE_REPORT_LINEUP_LINEUP_H
#define COMPARE_REPORT_LINEUP_LINEUP_H

#include "results/result.h"
#include "results/support/selection.h"

#include <stdio.h>

/* A result, and how it is told from the others. */
struct lineup_source {
    const struct result *result;
    const char *label;
    const struct result *ceilings; /* set by line_up: the result with those benchmarks alone */
};

/* One benchmark of one result on one device. */
struct implementation {
    const char *label; /* "thrust.basic", with the source or device where that is not enough */
    const struct lineup_source *source;
    const struct result_benchmark *benchmark;
    const struct result_device *device; /* NULL for the CPU */
};

struct lineup_cell {
    const struct result_row *row; /* NULL where the implementation lacks it */
    const char *fault;            /* "error" or "skipped"; otherwise NULL */
    double time, peak_share, ceiling_share;
};

struct lineup_row {
    const struct result_row *named;
    struct lineup_cell *cells; /* one for each implementation */
};

/* The implementations of an algorithm that have the same axes. */
struct lineup_table {
    const char *algorithm, *title;
    struct implementation *implementations;
    size_t implementation_count;
    struct lineup_row *rows;
    size_t row_count;
};

struct lineup {
    struct lineup_table *tables;
    size_t table_count;
};

/* False where there is no row, or a filter matches none. `by_axis` is NULL, or an axis whose values
 * are implementations, such as the `provider` of a Triton benchmark. */
bool line_up(struct arena *arena, const struct lineup_source *sources, size_t source_count,
             const struct selection *selection, const char *by_axis, struct lineup *lineup,
             struct error *error);

/* "13% of peak, 16% of ceiling", as far as they are known; `brief` gives "13% / 16%". */
const char *shares_label(struct arena *arena, const struct lineup_cell *cell, bool brief);

/* Why the row has no time, and its warnings; or "". */
const char *cell_remarks(struct arena *arena, const struct lineup_cell *cell);

/* A sentence on the devices, and on which calls end with their result on the host. */
const char *table_conditions(struct arena *arena, const struct lineup_table *table);

/* The sentence on rows whose output is unchecked, or "". */
const char *lineup_unchecked(struct arena *arena, const struct lineup *lineup);

void lineup_write_markdown(const struct lineup *lineup, FILE *stream);
void lineup_write_csv(const struct lineup *lineup, FILE *stream);
void lineup_write_html(const struct lineup *lineup, FILE *stream);

#endif

/* A table of texts, printed as Markdown in NVBench's layout or as CSV. */
#ifndef RESULTS_TABLE_H
#define RESULTS_TABLE_H

#include "results/result.h"
#include "results/text/name_set.h"

#include <stdio.h>

enum alignment { ALIGN_RIGHT, ALIGN_CENTRE };

struct table_cell {
    size_t column;
    const char *text;
    const char *colour; /* the parameters of an SGR sequence, such as "31"; or NULL */
};

struct table_column {
    const char *title;
    enum alignment alignment;
};

struct table_row {
    struct table_cell *cells;
    size_t cell_count;
};

/* Starts as {.arena = ...}. Titles and cells are plain text; the printers escape them. */
struct table {
    struct arena *arena;
    struct name_set keys;
    struct table_column *columns;
    size_t column_count;
    struct table_row *rows;
    size_t row_count;
};

/* The number of the column with this key, which is appended if it is new. Titles may repeat. */
size_t table_column(struct table *table, const char *key, const char *title,
                    enum alignment alignment);

/* The centred column of an axis, which is the same with or without a {ct}. */
size_t table_axis_column(struct table *table, const char *axis);

/* Columns stand in order of first use, so call this for all rows before adding any. */
void table_add_axis_columns(struct table *table, const struct result_row *row);

void table_add_row(struct table *table);

/* Sets a cell of the last row. The pointer holds until the next call. */
struct table_cell *table_set(struct table *table, size_t column, const char *text);

/* The same in a right-aligned column whose key is its title. */
struct table_cell *table_put(struct table *table, const char *title, const char *text);

/* The labels of the row's axis values, in the last row. */
void table_put_axes(struct table *table, const struct result_row *row);

void table_write_markdown(const struct table *table, FILE *stream);
void table_write_csv(const struct table *table, FILE *stream);

#endif

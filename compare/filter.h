/* Which rows -b, -a and a budget's conditions stand for. */
#ifndef COMPARE_FILTER_H
#define COMPARE_FILTER_H

#include "compare/comparison.h"

/* Drops the rows and tables that are not selected. A filter that matches nothing is an error. */
bool apply_selection(struct arena *arena, struct comparison *comparison, struct error *error);

bool selection_takes(const struct selection *selection, const struct compared_table *table,
                     const struct result_row *row);

/* By either side's name. */
bool table_matches(const struct compared_table *table, const char *pattern);

/* True if the row has this axis, with one of these values. */
bool row_matches(const struct result_row *row, const struct axis_choice *choice);

#endif

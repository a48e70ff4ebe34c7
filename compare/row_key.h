/* The identity of a row, whatever the order of its axes or the spelling of its numbers. */
#ifndef COMPARE_ROW_KEY_H
#define COMPARE_ROW_KEY_H

#include "results/result.h"
#include "results/text/name_set.h"

/* Adds the names of the row's type and string axes. Those are compared as written on both sides,
 * since a CSV cannot say that its "1.000" is a string. */
void collect_text_axes(struct arena *arena, const struct result_row *row,
                       struct name_set *text_axes);

/* `left_out` is one of the row's axes, or NULL. */
const char *row_key(struct arena *arena, const struct result_row *row,
                    const struct name_set *text_axes, const struct axis_value *left_out);

#endif

/* Which of a benchmark's axes the pictures are laid out by. */
#ifndef COMPARE_REPORT_HTML_AXIS_ROLES_H
#define COMPARE_REPORT_HTML_AXIS_ROLES_H

#include "results/result.h"

/* Names, or NULL where no axis fits. */
struct axis_roles {
    const char *type, *size;
    const char *position; /* how far into the input a search ends */
};

/* `position` is the user's choice, or NULL. It may be the size as well. */
struct axis_roles find_axis_roles(const struct result_row *row, const char *position);

/* The row's value as tables show it, or "". The name may be NULL. */
const char *label_on_axis(struct arena *arena, const struct result_row *row, const char *axis);

/* NAN where the row has no such number. */
double number_on_axis(const struct result_row *row, const char *axis);

/* Like row_label, without two axes. Either may be NULL. */
const char *label_without(struct arena *arena, const struct result_row *row, const char *one,
                          const char *other);

#endif

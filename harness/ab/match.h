/* Which rows of two plans are timed against each other. */
#ifndef HARNESS_AB_MATCH_H
#define HARNESS_AB_MATCH_H

#include "harness/ab/study.h"

/* Rows pair by device and axis values, and by benchmark too unless `any_name`. Every row of both
 * plans ends up in study->pairs. It is an error that none should have a partner. */
bool match_plans(struct arena *arena, const struct plan plans[2], bool any_name,
                 struct study *study, struct error *error);

#endif

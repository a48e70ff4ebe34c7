/* Which metrics --metric means. */
#ifndef COMPARE_CHOOSE_METRIC_H
#define COMPARE_CHOOSE_METRIC_H

#include "compare/comparison.h"

/* Each is a known metric or one in the files, by name, title or tag, and is listed once. */
bool choose_metrics(struct arena *arena, struct comparison *comparison, struct error *error);

#endif

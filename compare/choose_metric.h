/* Which metric --metric means. */
#ifndef COMPARE_CHOOSE_METRIC_H
#define COMPARE_CHOOSE_METRIC_H

#include "compare/comparison.h"

/* A known metric or one in the files, by name, title or tag; gpu-time for a NULL `name`. */
const struct metric *choose_metric(struct arena *arena, const struct result_pair *files,
                                   size_t file_count, const char *name, struct error *error);

#endif

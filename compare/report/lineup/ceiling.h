/* What a plain read or copy of the same bytes took on the same GPU model. */
#ifndef COMPARE_REPORT_LINEUP_CEILING_H
#define COMPARE_REPORT_LINEUP_CEILING_H

#include "compare/report/lineup/lineup.h"

#include <math.h>

struct ceiling_point {
    double bytes, time;
    const struct axis_value *type; /* or NULL */
};

struct ceiling {
    struct ceiling_point *points;
    size_t count;
};

static inline bool is_time(double seconds)
{
    return isfinite(seconds) && seconds > 0;
}

bool is_ceiling(const char *algorithm);

/* From the implementation's own result if that has the rows, otherwise from the first that has. */
struct ceiling find_ceiling(struct arena *arena, const struct lineup_source *sources,
                            size_t source_count, const char *algorithm,
                            const struct implementation *implementation);

/* Interpolated by bytes, among the points of the row's type if there are any. NAN outside them. */
double ceiling_time(const struct ceiling *ceiling, const struct result_row *row);

/* A copy of the sources with their `ceilings` set, as find_ceiling needs them. */
const struct lineup_source *with_ceilings(struct arena *arena, const struct lineup_source *sources,
                                          size_t count);

#endif

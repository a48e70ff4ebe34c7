/* Time and bandwidth against size, a chart for each type, for two sides or many implementations. */
#ifndef COMPARE_REPORT_HTML_CURVES_H
#define COMPARE_REPORT_HTML_CURVES_H

#include "compare/comparison.h"
#include "compare/report/html/axis_roles.h"
#include "compare/report/html/page.h"

enum { MOST_PANES = 12, MOST_CHARTS = 16 };

struct curve_point {
    size_t series;
    const struct result_row *named;     /* for the axes, spelled alike in all series */
    const struct result_row *row;       /* for the bandwidth */
    const struct result_device *device; /* or NULL */
    double value, noise;
    double weight; /* where points must be left out, the lightest go first */
};

struct curves {
    const struct metric *metric;
    struct axis_roles roles;
    const char *const *series_names;
    size_t series_count;
    struct curve_point *points;
    size_t point_count;
};

/* Nothing where there are fewer than two sizes. */
void write_curves(const struct page *page, const struct curves *curves);

#endif

/* One small line chart in SVG. */
#ifndef COMPARE_REPORT_HTML_CHART_H
#define COMPARE_REPORT_HTML_CHART_H

#include "compare/comparison.h"
#include "compare/report/html/page.h"

/* Three digits and the unit: "12.5 µs", "3.35 TB/s". */
const char *quantity_label(struct arena *arena, enum unit unit, double value);

/* The first of 1, 2 and 5 times a power of ten that is at least this. */
double round_step(double least);

/* The values that a vertical axis must hold. Starts as {.title = ..., .unit = ...}. */
struct scale {
    const char *title;
    enum unit unit;
    double least, most; /* of the positive values; 0 without any */
};

void scale_include(struct scale *scale, double value);

struct chart_point {
    double x, y;
    double noise; /* the band's half width, as a share of y */
    const char *x_label;
};

/* Styles differ in colour, dashes and marker. This one is for a limit, and has no markers. */
enum { LIMIT_STYLE = -1 };

struct chart_line {
    const char *name;
    int style;
    struct chart_point *points;
    size_t count;
};

struct chart_mark {
    double x;
    const char *label;
};

struct chart {
    const char *title, *x_title;
    const char *caption; /* or NULL */
    const struct scale *scale;
    struct chart_line *lines;
    size_t line_count;
    struct chart_mark *marks; /* vertical lines */
    size_t mark_count;
    bool linear_between_points; /* on a logarithmic scale too, so that lines meet at the marks */
};

/* Keeps the points in order of x, and leaves out one that cannot be drawn. */
void chart_line_add(struct arena *arena, struct chart_line *line, struct chart_point point);

void chart_write(const struct page *page, const struct chart *chart);

/* One entry of a legend. */
void chart_write_key(const struct page *page, const char *name, int style);

#endif

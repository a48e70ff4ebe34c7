#include "compare/report/html/chart.h"

#include <math.h>
#include <string.h>

/* In the units of the viewBox. */
enum { WIDTH = 280, HEIGHT = 178, LEFT = 70, RIGHT = 268, TOP = 10, BOTTOM = 142, INSET = 10 };
enum { CHARACTER_WIDTH = 6, STYLES = 8, MOST_MARKERS = 24, MOST_TICKS = 5 };

/* No real measurement is further from 1, and such a value would overflow a scale. */
static const double largest_value = 1e30;

struct frame {
    double first_x, last_x;
    bool logarithmic;
    double bottom, top, step; /* in decades where it is logarithmic */
    bool bends;
};

const char *quantity_label(struct arena *arena, enum unit unit, double value)
{
    static const char *const prefixes[] = {"n", "µ", "m", "", "k", "M", "G", "T", "P"};
    static const char *const symbols[UNITS] = {[UNIT_SECONDS] = "s",
                                               [UNIT_BYTES] = "B",
                                               [UNIT_HERTZ] = "Hz",
                                               [UNIT_BYTES_PER_SECOND] = "B/s"};
    const size_t plain = 3;
    size_t prefix = plain;
    if (unit == UNIT_RATIO)
        return arena_format(arena, "%.3g%%", 100 * value);
    for (; unit == UNIT_SECONDS && value > 0 && value < 0.9995 && prefix; prefix--)
        value *= 1000;
    for (; unit != UNIT_SECONDS && value >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        value /= 1000;
    return arena_format(arena, "%.3g %s%s", value, prefixes[prefix],
                        symbols[unit] ? symbols[unit] : "");
}

static bool can_draw(double value)
{
    return value == 0 || (value > 1 / largest_value && value < largest_value);
}

void scale_include(struct scale *scale, double value)
{
    if (!can_draw(value) || value == 0)
        return;
    scale->least = scale->least > 0 ? fmin(scale->least, value) : value;
    scale->most = fmax(scale->most, value);
}

void chart_line_add(struct arena *arena, struct chart_line *line, struct chart_point point)
{
    if (!can_draw(point.y) || !(fabs(point.x) < largest_value))
        return;
    struct chart_point *place = ARENA_APPEND(arena, line->points, line->count);
    for (; place > line->points && place[-1].x > point.x; place--)
        *place = place[-1];
    *place = point;
    place->noise = isfinite(point.noise) ? fmin(fabs(point.noise), 1) : 0;
}

double round_step(double least)
{
    double decade = pow(10, floor(log10(least)));
    double digit = least / decade;
    return decade * (digit > 5 ? 10 : digit > 2 ? 5 : digit > 1 ? 2 : 1);
}

static struct frame frame_of(const struct chart *chart)
{
    const struct scale *scale = chart->scale;
    struct frame frame = {.first_x = INFINITY, .last_x = -INFINITY};
    for (const struct chart_line *line = chart->lines; line < chart->lines + chart->line_count;
         line++) {
        for (size_t i = 0; i < line->count; i++) {
            frame.first_x = fmin(frame.first_x, line->points[i].x);
            frame.last_x = fmax(frame.last_x, line->points[i].x);
        }
    }
    /* Bandwidth has a linear scale, since a logarithmic one would make it look close to the peak.
     */
    frame.logarithmic = scale->unit == UNIT_SECONDS && scale->most > 10 * scale->least;
    if (frame.logarithmic) {
        frame.bends = chart->linear_between_points;
        frame.bottom = log10(scale->least) - 0.1;
        frame.top = log10(scale->most) + 0.1;
        frame.step = ceil((frame.top - frame.bottom) / MOST_TICKS);
    } else {
        frame.top = scale->most > 0 ? 1.08 * scale->most : 1;
        frame.step = round_step(frame.top / MOST_TICKS);
    }
    return frame;
}

static double x_of(const struct frame *frame, double x)
{
    double span = frame->last_x - frame->first_x;
    double share = span > 0 ? (x - frame->first_x) / span : 0.5;
    return LEFT + INSET + share * (RIGHT - LEFT - 2 * INSET);
}

static double y_of(const struct frame *frame, double y)
{
    double share =
        ((frame->logarithmic ? log10(y) : y) - frame->bottom) / (frame->top - frame->bottom);
    return BOTTOM - fmin(fmax(share, 0), 1) * (BOTTOM - TOP);
}

static void write_level(const struct page *page, const struct frame *frame, enum unit unit,
                        double value)
{
    double y = y_of(frame, value);
    if (y > TOP && (y < BOTTOM || value == 0))
        emit(page,
             "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text class=\"end\" x=\"%d\" "
             "y=\"%.1f\">%s</text>",
             LEFT, y, RIGHT, LEFT - 4, y + 3.5, quantity_label(page->arena, unit, value));
}

static void write_vertical_axis(const struct page *page, const struct frame *frame,
                                const struct scale *scale)
{
    for (int tick = (int)floor(frame->bottom / frame->step); tick * frame->step < frame->top;
         tick++) {
        double value = frame->logarithmic ? pow(10, tick * frame->step) : tick * frame->step;
        write_level(page, frame, scale->unit, value);
        if (frame->logarithmic && frame->top - frame->bottom < 2.5)
            write_level(page, frame, scale->unit, 3 * value);
    }
    emit(page, "<text transform=\"translate(11 %d)rotate(-90)\">%s%s</text>", (TOP + BOTTOM) / 2,
         escaped(page, scale->title), frame->logarithmic ? " (log)" : "");
}

/* Labels are those of the longest line's points, less any that would touch the one before. */
static void write_horizontal_axis(const struct page *page, const struct frame *frame,
                                  const struct chart *chart)
{
    const struct chart_line *longest = chart->lines;
    for (size_t i = 1; i < chart->line_count; i++)
        if (chart->lines[i].count > longest->count)
            longest = &chart->lines[i];
    double free_from = 0;
    for (size_t i = 0; i < longest->count; i++) {
        const struct chart_point *point = &longest->points[i];
        double x = x_of(frame, point->x);
        double half_width = (double)(strlen(point->x_label) + 1) * CHARACTER_WIDTH / 2;
        if (x - half_width < free_from)
            continue;
        free_from = x + half_width;
        emit(page, "<path class=\"axis\" d=\"M%.1f %dv4\"/><text x=\"%.1f\" y=\"%d\">%s</text>", x,
             BOTTOM, x, BOTTOM + 16, escaped(page, point->x_label));
    }
    emit(page, "<path class=\"axis\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\">%s</text>", LEFT,
         BOTTOM, RIGHT, (LEFT + RIGHT) / 2, HEIGHT - 4, escaped(page, chart->x_title));
}

static void open_style(const struct page *page, int style)
{
    if (style == LIMIT_STYLE)
        emit(page, "<g class=\"limit\">");
    else
        emit(page, "<g class=\"series%d\">", style % STYLES);
}

/* Seven shapes and eight colours give 56 different styles. */
static void write_marker(const struct page *page, int style, double x, double y, const char *tip)
{
    static const char *const shapes[] = {"m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
                                         "m-2-2h4v4h-4z",
                                         "m0-3.5l3.3 6h-6.6z",
                                         "m0-3.7l3.7 3.7-3.7 3.7-3.7-3.7z",
                                         "m0 3.5l3.3-6h-6.6z",
                                         "m-3-3l6 6m0-6l-6 6",
                                         "m-4 0h8m-4-4v8"};
    emit(page, "<path class=\"marker\" d=\"M%.1f %.1f%s\"><title>%s</title></path>", x, y,
         shapes[(size_t)style % COUNT_OF(shapes)], escaped(page, tip));
}

/* The inner points of a straight line, which a logarithmic scale bends. */
static void write_bend(const struct page *page, const struct frame *frame, struct chart_point from,
                       struct chart_point to)
{
    const double steps_a_decade = 6;
    int steps = from.y > 0 && to.y > 0 ? (int)(steps_a_decade * fabs(log10(to.y / from.y))) : 0;
    for (int step = 1; step < steps; step++) {
        double y = from.y * pow(to.y / from.y, (double)step / steps);
        double x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        emit(page, "%.1f,%.1f ", x_of(frame, x), y_of(frame, y));
    }
}

/* Follows the points, `side` times their noise above them; backwards for the lower side. */
static void write_edge(const struct page *page, const struct frame *frame,
                       const struct chart_line *line, int side)
{
    struct chart_point last = {0};
    for (size_t i = 0; i < line->count; i++) {
        struct chart_point point = line->points[side < 0 ? line->count - 1 - i : i];
        point.y *= 1 + side * point.noise;
        if (frame->bends)
            write_bend(page, frame, last, point);
        emit(page, "%.1f,%.1f ", x_of(frame, point.x), y_of(frame, point.y));
        last = point;
    }
}

static void write_line(const struct page *page, const struct frame *frame,
                       const struct chart_line *line, enum unit unit)
{
    bool is_limit = line->style == LIMIT_STYLE;
    open_style(page, line->style);
    if (!is_limit) {
        emit(page, "<polygon class=\"band\" points=\"");
        write_edge(page, frame, line, 1);
        write_edge(page, frame, line, -1);
        emit(page, "\"/>");
    }
    emit(page, "<polyline points=\"");
    write_edge(page, frame, line, 0);
    emit(page, "\"/>");
    for (size_t i = 0; !is_limit && line->count <= MOST_MARKERS && i < line->count; i++) {
        const struct chart_point *point = &line->points[i];
        write_marker(page, line->style, x_of(frame, point->x), y_of(frame, point->y),
                     arena_format(page->arena, "%s at %s: %s", line->name, point->x_label,
                                  quantity_label(page->arena, unit, point->y)));
    }
    emit(page, "</g>");
}

static void write_mark(const struct page *page, const struct frame *frame,
                       const struct chart_mark *mark)
{
    double x = x_of(frame, mark->x);
    bool on_left = 2 * x < LEFT + RIGHT;
    emit(page,
         "<path class=\"mark\" d=\"M%.1f %dV%d\"/><text class=\"strong %s\" x=\"%.1f\" "
         "y=\"%d\">%s</text>",
         x, TOP, BOTTOM, on_left ? "start" : "end", x + (on_left ? 4 : -4), TOP + 8,
         escaped(page, mark->label));
}

void chart_write(const struct page *page, const struct chart *chart)
{
    struct frame frame = frame_of(chart);
    if (frame.first_x > frame.last_x)
        return;
    emit(page,
         "<figure><figcaption>%s</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\" "
         "aria-label=\"%s against %s\">",
         escaped(page, chart->title), WIDTH, HEIGHT, escaped(page, chart->scale->title),
         escaped(page, chart->x_title));
    write_vertical_axis(page, &frame, chart->scale);
    write_horizontal_axis(page, &frame, chart);
    for (size_t i = 0; i < chart->line_count; i++)
        if (chart->lines[i].count)
            write_line(page, &frame, &chart->lines[i], chart->scale->unit);
    for (size_t i = 0; i < chart->mark_count; i++)
        write_mark(page, &frame, &chart->marks[i]);
    emit(page, "</svg>");
    page_remark(page, chart->caption);
    emit(page, "</figure>\n");
}

void chart_write_key(const struct page *page, const char *name, int style)
{
    emit(page, "<span><svg viewBox=\"0 0 30 12\" aria-hidden=\"true\">");
    open_style(page, style);
    emit(page, "<polyline points=\"0,6 30,6\"/>");
    if (style != LIMIT_STYLE)
        write_marker(page, style, 15, 6, name);
    emit(page, "</g></svg>%s</span>", escaped(page, name));
}

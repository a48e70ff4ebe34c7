#include "compare/report/html/curves.h"

#include "compare/report/groups.h"
#include "compare/report/html/chart.h"

#include <math.h>

/* One way to show the points. */
struct view {
    const struct curves *curves;
    bool bandwidth;
    struct scale scale;
    double peak; /* bytes a second; 0 unless all devices that state one agree */
};

static double bytes_of(const struct curve_point *point)
{
    return row_value(point->row, METRIC(BYTE_RATE)) * row_timing(point->row)->mean;
}

static double height_of(const struct view *view, const struct curve_point *point)
{
    return view->bandwidth ? bytes_of(point) / point->value : point->value;
}

static double common_peak(const struct group *points)
{
    int64_t peak = 0;
    for (size_t i = 0; i < points->count; i++) {
        const struct result_device *device =
            ((const struct curve_point *)points->members[i])->device;
        if (!device || device->global_memory_bus_bandwidth <= 0)
            continue;
        if (peak && peak != device->global_memory_bus_bandwidth)
            return 0;
        peak = device->global_memory_bus_bandwidth;
    }
    return (double)peak;
}

/* The peak, or the time of the point's bytes at the peak; NAN where that lies below the scale. */
static double limit_at(const struct view *view, const struct curve_point *point)
{
    double limit = view->bandwidth ? view->peak : bytes_of(point) / view->peak;
    return view->peak > 0 && point->device && limit >= view->scale.least ? limit : NAN;
}

static void write_type(const struct page *page, const struct view *view, const struct group *type)
{
    const struct curves *curves = view->curves;
    struct chart chart = {.title = type->key,
                          .x_title = curves->roles.size,
                          .scale = &view->scale,
                          .lines =
                              ARENA_NEW(page->arena, struct chart_line, curves->series_count + 1),
                          .line_count = curves->series_count + 1};
    chart.lines[0].style = LIMIT_STYLE;
    for (size_t i = 0; i < type->count; i++) {
        const struct curve_point *point = type->members[i];
        struct chart_line *line = &chart.lines[point->series + 1];
        /* Like a logarithm, but a size may be 0. */
        struct chart_point at = {asinh(number_on_axis(point->named, curves->roles.size)),
                                 height_of(view, point), point->noise,
                                 label_on_axis(page->arena, point->named, curves->roles.size)};
        line->name = curves->series_names[point->series];
        line->style = (int)point->series;
        chart_line_add(page->arena, line, at);
        at.y = limit_at(view, point);
        chart_line_add(page->arena, &chart.lines[0], at);
    }
    chart_write(page, &chart);
}

static void write_legend(const struct page *page, const struct view *view,
                         const struct group *points)
{
    bool has_limit = false;
    for (size_t i = 0; i < points->count; i++)
        has_limit = has_limit || !isnan(limit_at(view, points->members[i]));

    emit(page, "<p class=\"legend\">");
    for (size_t i = 0; i < view->curves->series_count; i++)
        chart_write_key(page, view->curves->series_names[i], (int)i);
    if (has_limit)
        chart_write_key(
            page,
            arena_format(page->arena, "%s peak, %s",
                         view->bandwidth ? "Device's" : "Time at the device's",
                         quantity_label(page->arena, UNIT_BYTES_PER_SECOND, view->peak)),
            LIMIT_STYLE);
    if (metric_is_time(view->curves->metric))
        emit(page, "<span>Bands: ± noise</span>");
    emit(page, "</p>\n");
}

static void write_view(const struct page *page, struct view view, const struct group *points)
{
    struct groups types = {.arena = page->arena};
    for (size_t i = 0; i < points->count; i++) {
        const struct curve_point *point = points->members[i];
        scale_include(&view.scale, height_of(&view, point));
        groups_add(&types, label_on_axis(page->arena, point->named, view.curves->roles.type), point,
                   point->weight);
    }
    if (view.bandwidth)
        scale_include(&view.scale, view.peak);
    size_t left_out = groups_trim(&types, MOST_CHARTS);
    write_legend(page, &view, points);
    emit(page, "<div class=\"charts\">\n");
    for (size_t i = 0; i < types.count; i++)
        write_type(page, &view, &types.items[i]);
    emit(page, "</div>\n");
    page_left_out(page, types.count, left_out, "types");
}

/* An early exit moves so few bytes that its bandwidth would lie flat on the axis. */
static bool bandwidth_tells(const struct group *points, double peak)
{
    for (size_t i = 0; i < points->count; i++)
        if (row_value(((const struct curve_point *)points->members[i])->row, METRIC(BYTE_RATE)) >
            0.02 * peak)
            return true;
    return false;
}

static void write_views(const struct page *page, const struct curves *curves,
                        const struct group *points)
{
    bool timed = metric_is_time(curves->metric);
    double peak = timed ? common_peak(points) : 0;
    const struct view views[] = {
        {curves, true, {.title = "Bandwidth", .unit = UNIT_BYTES_PER_SECOND}, peak},
        {curves,
         false,
         {.title = metric_title(curves->metric), .unit = curves->metric->unit},
         peak},
    };
    if (!timed || !bandwidth_tells(points, peak)) {
        write_view(page, views[1], points);
        return;
    }
    tabs_begin(page);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        pane_begin(page, views[i].scale.title, false);
        write_view(page, views[i], points);
        pane_end(page);
    }
    tabs_end(page);
}

void write_curves(const struct page *page, const struct curves *curves)
{
    const struct axis_roles *roles = &curves->roles;
    struct groups others = {.arena = page->arena};
    struct name_set sizes = {0};
    for (size_t i = 0; i < curves->point_count; i++) {
        const struct curve_point *point = &curves->points[i];
        if (isnan(point->value) || isnan(number_on_axis(point->named, roles->size)))
            continue;
        name_set_add(page->arena, &sizes, label_on_axis(page->arena, point->named, roles->size));
        groups_add(&others, label_without(page->arena, point->named, roles->type, roles->size),
                   point, point->weight);
    }
    if (sizes.count < 2)
        return;
    size_t left_out = groups_trim(&others, MOST_PANES);
    emit(page, "<div class=\"wide\"><h3>Against size</h3>\n");
    tabs_begin(page);
    for (const struct group *group = others.items; group < others.items + others.count; group++) {
        pane_begin(page, group->key, group == groups_heaviest(&others));
        write_views(page, curves, group);
        pane_end(page);
    }
    tabs_end(page);
    page_left_out(page, others.count, left_out, "combinations of the other axes");
    emit(page, "</div>\n");
}

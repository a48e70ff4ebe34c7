/* Both sides against the position axis, with the places where the winner changes. */
#include "compare/report/html/sections.h"

#include "compare/crossover.h"
#include "compare/report/groups.h"
#include "compare/report/html/chart.h"
#include "compare/report/html/curves.h"
#include "compare/report/words.h"

#include <math.h>

/* Positions crowd towards 0, as in 0, 1%, 4%, 50%, so the points are spaced evenly. */
static double spaced_position(const struct crossover_series *series, double position)
{
    size_t left = 0;
    while (left + 2 < series->point_count && series->points[left + 1].position < position)
        left++;
    double from = series->points[left].position;
    double width = series->points[left + 1].position - from;
    return (double)left + (width > 0 ? (position - from) / width : 0);
}

static const char *loss_of(struct arena *arena, const char *side,
                           const struct crossover_point *point)
{
    if (!point)
        return "";
    return arena_format(arena, "%s loses %.2fx at %s", side, crossover_loss(point),
                        axis_value_label(arena, point->value));
}

static void write_plot(const struct page *page, const struct section *section,
                       const struct crossover_series *series, const struct scale *scale)
{
    struct arena *arena = page->arena;
    struct chart_line lines[] = {{.name = "Ref", .style = 0}, {.name = "Cmp", .style = 1}};
    const char *losses = joined(arena, loss_of(arena, "Cmp", series->worst_for_cmp), "; ",
                                loss_of(arena, "Ref", series->worst_for_ref));
    struct chart chart = {.title = label_on_axis(arena, &series->others, section->roles.type),
                          .x_title = section->roles.position,
                          .caption = *losses ? losses : "Neither side loses",
                          .scale = scale,
                          .lines = lines,
                          .line_count = COUNT_OF(lines),
                          .linear_between_points = true};
    for (size_t i = 0; i < series->point_count; i++) {
        const struct compared_row *row = series->points[i].row;
        const char *label = axis_value_label(arena, series->points[i].value);
        chart_line_add(arena, &lines[0],
                       (struct chart_point){(double)i, row->ref.value, row->ref.noise, label});
        chart_line_add(arena, &lines[1],
                       (struct chart_point){(double)i, row->cmp.value, row->cmp.noise, label});
    }
    for (size_t i = 0; i < series->crossing_count; i++) {
        double position = series->crossings[i].position;
        *ARENA_APPEND(arena, chart.marks, chart.mark_count) = (struct chart_mark){
            spaced_position(series, position),
            series->crossing_count == 1 ? arena_format(arena, "about %.2g", position) : ""};
    }
    chart_write(page, &chart);
}

static void write_pane(const struct page *page, const struct section *section,
                       const struct group *pane)
{
    const struct metric *metric = section->table->metric;
    struct scale scale = {.title = metric_title(metric), .unit = metric->unit};
    size_t count = pane->count < MOST_CHARTS ? pane->count : MOST_CHARTS;
    for (size_t i = 0; i < count; i++) {
        const struct crossover_series *series = pane->members[i];
        for (size_t k = 0; k < series->point_count; k++) {
            scale_include(&scale, series->points[k].row->ref.value);
            scale_include(&scale, series->points[k].row->cmp.value);
        }
    }
    emit(page, "<p class=\"legend\">");
    chart_write_key(page, "Ref", 0);
    chart_write_key(page, "Cmp", 1);
    emit(page, "<span>Vertical line: the winner changes</span>"
               "<span>Points are evenly spaced, and interpolated between</span></p>\n<div "
               "class=\"charts\">\n");
    for (size_t i = 0; i < count; i++)
        write_plot(page, section, pane->members[i], &scale);
    emit(page, "</div>\n");
    page_left_out(page, count, pane->count - count, "types");
}

/* The slowest inputs show the position's effect most clearly. */
static double weight_of(const struct crossover_series *series)
{
    return fmax(series->points[0].row->ref.value,
                series->points[series->point_count - 1].row->ref.value);
}

void write_crossover_plots(const struct page *page, const struct section *section)
{
    const struct axis_roles *roles = &section->roles;
    if (!roles->position)
        return;
    struct crossover crossover = crossover_find(page->arena, section->table, roles->position);
    struct groups panes = {.arena = page->arena};
    for (size_t i = 0; i < crossover.series_count; i++) {
        const struct crossover_series *series = &crossover.series[i];
        if (series->point_count > 1)
            groups_add(&panes, label_without(page->arena, &series->others, roles->type, NULL),
                       series, weight_of(series));
    }
    if (!panes.count)
        return;
    size_t left_out = groups_trim(&panes, MOST_PANES);
    emit(page, "<h3>Crossover along %s</h3>\n", escaped(page, roles->position));
    tabs_begin(page);
    for (const struct group *pane = panes.items; pane < panes.items + panes.count; pane++) {
        pane_begin(page, pane->key, pane == groups_heaviest(&panes));
        write_pane(page, section, pane);
        pane_end(page);
    }
    tabs_end(page);
    page_left_out(page, panes.count, left_out, "combinations of the other axes");
}

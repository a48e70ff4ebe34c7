/* %Diff by type and size, a map for each combination of the other axes. */
#include "compare/report/html/sections.h"

#include "compare/report/groups.h"
#include "compare/report/words.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_MAPS = 12, MAPS_BESIDE_OVERALL = 3, MOST_TYPES = 24, MOST_SIZES = 12 };

/* Where each shade but the palest begins, as a factor either way. */
static const double shade_factors[] = {1.05, 1.2, 2};

/* The values of one axis. Where there are too many, neighbours share a place. */
struct ruler {
    const char *axis;
    struct name_set labels;
    size_t per_place, places;
};

struct numbered_label {
    double number;
    size_t arrival;
    const char *label;
};

static int order_labels(const void *one, const void *other)
{
    const struct numbered_label *first = one;
    const struct numbered_label *second = other;
    if (first->number != second->number)
        return first->number < second->number ? -1 : 1;
    return (first->arrival > second->arrival) - (first->arrival < second->arrival);
}

static struct ruler ruler_of(struct arena *arena, const struct group *rows, const char *axis,
                             size_t most)
{
    struct numbered_label *values = ARENA_NEW(arena, struct numbered_label, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        const struct result_row *row = ((const struct compared_row *)rows->members[i])->named;
        double number = number_on_axis(row, axis);
        values[i] = (struct numbered_label){isnan(number) ? INFINITY : number, i,
                                            label_on_axis(arena, row, axis)};
    }
    qsort(values, rows->count, sizeof *values, order_labels);
    struct ruler ruler = {.axis = axis};
    for (size_t i = 0; i < rows->count; i++)
        name_set_add(arena, &ruler.labels, values[i].label);
    ruler.per_place = 1 + (ruler.labels.count - 1) / most;
    ruler.places = (ruler.labels.count + ruler.per_place - 1) / ruler.per_place;
    return ruler;
}

static size_t place_of(struct arena *arena, const struct ruler *ruler, const struct result_row *row)
{
    return name_set_find(&ruler->labels, label_on_axis(arena, row, ruler->axis)) / ruler->per_place;
}

static void write_place(const struct page *page, const struct ruler *ruler, size_t place)
{
    size_t first = place * ruler->per_place;
    size_t last = (place + 1 < ruler->places ? first + ruler->per_place : ruler->labels.count) - 1;
    emit(page, "<th>%s</th>",
         escaped(page, joined(page->arena, ruler->labels.names[first], " – ",
                              last > first ? ruler->labels.names[last] : "")));
}

static size_t shade_of(double diff)
{
    size_t shade = 0;
    while (shade < COUNT_OF(shade_factors) && fabs(log1p(diff)) >= log(shade_factors[shade]))
        shade++;
    return shade;
}

static void write_cell(const struct page *page, const struct compare_options *options,
                       const struct compared_row *row)
{
    if (!row) {
        emit(page, "<td></td>");
        return;
    }
    /* The fill shows the direction, and a FAIL gets a frame as well. */
    enum verdict fill = isnan(row->diff) ? row->verdict : row->trend;
    emit(page, "<td class=\"%s shade%zu%s\" title=\"%s\">", verdict_class(fill),
         shade_of(row->diff), row->verdict == VERDICT_FAIL ? " framed" : "",
         escaped(page, joined(page->arena, row_label(page->arena, row->named), ": ",
                              row->reason ? row->reason : "")));
    if (!isnan(row->diff))
        emit(page, fabs(row->diff) < 1 ? "%+.1f%% " : "%+.0f%% ", 100 * row->diff);
    emit(page, "<small>%s</small></td>", verdict_word(options, row->verdict));
}

static void write_map(const struct page *page, const struct section *section, const char *down,
                      const struct group *rows)
{
    struct arena *arena = page->arena;
    struct ruler types = ruler_of(arena, rows, down, MOST_TYPES);
    struct ruler sizes = ruler_of(arena, rows, section->roles.size, MOST_SIZES);
    const struct compared_row *cells[MOST_TYPES][MOST_SIZES] = {0};
    bool shared = false;
    for (size_t i = 0; i < rows->count; i++) {
        const struct compared_row *row = rows->members[i];
        const struct compared_row **cell =
            &cells[place_of(arena, &types, row->named)][place_of(arena, &sizes, row->named)];
        shared = shared || *cell;
        if (!*cell || row_severity(row) > row_severity(*cell))
            *cell = row;
    }
    emit(page, "<table class=\"heat\"><caption>%s</caption><tr><th class=\"corner\">%s</th>",
         escaped(page, joined(arena, rows->key, ": ", shared ? "the worst row in each cell" : "")),
         escaped(page, joined(arena, types.axis ? types.axis : "", " \\ ",
                              sizes.axis ? sizes.axis : "")));
    for (size_t size = 0; size < sizes.places; size++)
        write_place(page, &sizes, size);
    for (size_t type = 0; type < types.places; type++) {
        emit(page, "</tr>\n<tr>");
        write_place(page, &types, type);
        for (size_t size = 0; size < sizes.places; size++)
            write_cell(page, section->options, cells[type][size]);
    }
    emit(page, "</tr></table>\n");
}

static void write_legend(const struct page *page, const struct metric *metric)
{
    size_t darkest = COUNT_OF(shade_factors);
    emit(page, "<p class=\"legend shades\">%s ",
         metric_is_time(metric)     ? "Faster"
         : metric->higher_is_better ? "Larger"
                                    : "Smaller");
    for (size_t shade = darkest; shade; shade--)
        emit(page, "<span class=\"fast shade%zu\">%gx</span>", shade, shade_factors[shade - 1]);
    emit(page, "<span class=\"fast shade0\">&nbsp;</span><span class=\"same\">=</span>"
               "<span class=\"slow shade0\">&nbsp;</span>");
    for (size_t shade = 1; shade <= darkest; shade++)
        emit(page, "<span class=\"slow shade%zu\">%gx</span>", shade, shade_factors[shade - 1]);
    emit(page, " %s</p>\n",
         metric_is_time(metric)     ? "Slower"
         : metric->higher_is_better ? "Smaller"
                                    : "Larger");
}

/* With one type, the positions make a better map than many maps of one line. */
static const char *axis_down(struct arena *arena, const struct section *section)
{
    const struct axis_roles *roles = &section->roles;
    struct name_set types = {0};
    for (size_t i = 0; i < section->table->row_count; i++)
        name_set_add(arena, &types,
                     label_on_axis(arena, section->table->rows[i].named, roles->type));
    bool has_position =
        roles->position && !(roles->size && axis_names_match(roles->position, roles->size));
    return types.count == 1 && has_position ? roles->position : roles->type;
}

void write_heat_maps(const struct page *page, const struct section *section)
{
    const char *down = axis_down(page->arena, section);
    struct groups maps = {.arena = page->arena};
    struct groups overall = {.arena = page->arena};
    for (size_t i = 0; i < section->table->row_count; i++) {
        const struct compared_row *row = &section->table->rows[i];
        groups_add(&maps, label_without(page->arena, row->named, down, section->roles.size), row,
                   row_severity(row));
        groups_add(&overall, "All rows", row, 0);
    }
    size_t left_out = maps.count > MOST_MAPS ? groups_trim(&maps, MAPS_BESIDE_OVERALL) : 0;
    emit(page, "<div class=\"narrow\"><h3>%%Diff</h3>\n<div class=\"maps\">\n");
    if (left_out)
        write_map(page, section, down, overall.items);
    for (size_t i = 0; i < maps.count; i++)
        write_map(page, section, down, &maps.items[i]);
    emit(page, "</div>\n");
    write_legend(page, section->table->metric);
    page_left_out(page, maps.count, left_out, "combinations of the other axes");
    emit(page, "</div>\n");
}

#include "compare/crossover.h"

#include "compare/row_key.h"

#include <math.h>
#include <stdlib.h>

static struct crossover_series new_series(struct arena *arena, const struct result_row *row,
                                          const struct axis_value *left_out)
{
    struct result_row others = {0};
    for (size_t i = 0; i < row->axis_count; i++)
        if (&row->axes[i] != left_out)
            *ARENA_APPEND(arena, others.axes, others.axis_count) = row->axes[i];
    return (struct crossover_series){.label = row_label(arena, &others), .others = others};
}

static int order_points(const void *one, const void *other)
{
    const struct crossover_point *first = one;
    const struct crossover_point *second = other;
    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    return (first->row > second->row) - (first->row < second->row);
}

static double lead_of_ref(const struct crossover_point *point)
{
    return point->row->cmp.value - point->row->ref.value;
}

static double meeting_position(const struct crossover_point *before,
                               const struct crossover_point *after)
{
    const struct crossover_point *left = before;
    while (left + 1 < after && lead_of_ref(left + 1) * lead_of_ref(before) > 0)
        left++;
    double share = lead_of_ref(left) / (lead_of_ref(left) - lead_of_ref(left + 1));
    return left->position + share * (left[1].position - left->position);
}

static void analyse(struct arena *arena, struct crossover_series *series)
{
    const struct crossover_point *last_won = NULL;
    qsort(series->points, series->point_count, sizeof *series->points, order_points);
    for (size_t i = 0; i < series->point_count; i++) {
        const struct crossover_point *point = &series->points[i];
        const struct compared_row *row = point->row;
        if (row->trend != VERDICT_FAST && row->trend != VERDICT_SLOW)
            continue;
        const struct crossover_point **worst =
            row->trend == VERDICT_FAST ? &series->worst_for_ref : &series->worst_for_cmp;
        if (!*worst || fabs(row->diff) > fabs((*worst)->row->diff))
            *worst = point;
        if (last_won && last_won->row->trend != row->trend)
            *ARENA_APPEND(arena, series->crossings, series->crossing_count) =
                (struct crossing){last_won, point, meeting_position(last_won, point)};
        last_won = point;
    }
}

struct crossover crossover_find(struct arena *arena, const struct compared_table *table,
                                const char *axis)
{
    struct crossover crossover = {0};
    struct arena scratch = {0};
    struct name_set text_axes = {0};
    struct name_set keys = {0};
    for (size_t i = 0; i < table->row_count; i++)
        collect_text_axes(&scratch, table->rows[i].named, &text_axes);
    for (size_t i = 0; i < table->row_count; i++) {
        const struct compared_row *row = &table->rows[i];
        const struct axis_value *value = row_axis(row->named, axis);
        double position = 0;
        if (!value || !axis_value_number(value, &position) || isnan(row->diff))
            continue;
        size_t number =
            name_set_add(&scratch, &keys, row_key(&scratch, row->named, &text_axes, value));
        if (number >= crossover.series_count)
            *ARENA_APPEND(arena, crossover.series, crossover.series_count) =
                new_series(arena, row->named, value);
        struct crossover_series *series = &crossover.series[number];
        *ARENA_APPEND(arena, series->points, series->point_count) =
            (struct crossover_point){position, value, row};
    }
    for (size_t i = 0; i < crossover.series_count; i++)
        analyse(arena, &crossover.series[i]);
    arena_free(&scratch);
    return crossover;
}

double crossover_loss(const struct crossover_point *point)
{
    const struct compared_row *row = point->row;
    return fmax(row->ref.value, row->cmp.value) / fmin(row->ref.value, row->cmp.value);
}

#include "compare/report/html/axis_roles.h"

#include "results/support/selection.h"

#include <math.h>
#include <string.h>

static bool is_named(const struct axis_value *axis, const char *name)
{
    return name && axis_names_match(axis->name, name);
}

static bool is_numeric(const struct axis_value *axis)
{
    double number = 0;
    return axis_value_number(axis, &number);
}

/* These say how well an axis fits a role; 0 is not at all. */
static double fit_as_position(const struct axis_value *axis)
{
    static const char *const parts[] = {"Prefix", "Position", "MatchAt"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcasestr(axis->name, parts[i]))
            return is_numeric(axis);
    return 0;
}

static double fit_as_type(const struct axis_value *axis)
{
    return is_numeric(axis) ? 0 : 1 + (axis->type == AXIS_TYPE) + is_named(axis, "T");
}

static double fit_as_size(const struct axis_value *axis)
{
    double number = 0;
    if (!axis_value_number(axis, &number) || fit_as_position(axis) > 0)
        return 0;
    double largeness = 1 - 1 / (2 + fabs(number));
    return 4 * is_named(axis, "Elements") + 2 * axis->pow2 + largeness;
}

static const char *best_axis(const struct result_row *row, double (*fit)(const struct axis_value *))
{
    const char *best = NULL;
    double best_fit = 0;
    for (size_t i = 0; i < row->axis_count; i++) {
        double next_fit = fit(&row->axes[i]);
        if (next_fit > best_fit) {
            best = row->axes[i].name;
            best_fit = next_fit;
        }
    }
    return best;
}

struct axis_roles find_axis_roles(const struct result_row *row, const char *position)
{
    return (struct axis_roles){
        .type = best_axis(row, fit_as_type),
        .size = best_axis(row, fit_as_size),
        .position =
            position && row_axis(row, position) ? position : best_axis(row, fit_as_position),
    };
}

const char *label_on_axis(struct arena *arena, const struct result_row *row, const char *axis)
{
    const struct axis_value *value = axis ? row_axis(row, axis) : NULL;
    return value ? axis_value_label(arena, value) : "";
}

double number_on_axis(const struct result_row *row, const char *axis)
{
    const struct axis_value *value = axis ? row_axis(row, axis) : NULL;
    double number = 0;
    return value && axis_value_number(value, &number) ? number : NAN;
}

const char *label_without(struct arena *arena, const struct result_row *row, const char *one,
                          const char *other)
{
    struct result_row rest = {0};
    for (size_t i = 0; i < row->axis_count; i++)
        if (!is_named(&row->axes[i], one) && !is_named(&row->axes[i], other))
            *ARENA_APPEND(arena, rest.axes, rest.axis_count) = row->axes[i];
    return row_label(arena, &rest);
}

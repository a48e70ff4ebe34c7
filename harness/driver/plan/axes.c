#include "harness/driver/plan/axes.h"

#include "harness/worker/value.h"

#include <inttypes.h>
#include <string.h>

static bool is_count(const char *name)
{
    return axis_names_match(name, ELEMENTS_AXIS) || axis_names_match(name, OFFSET_AXIS) ||
           axis_names_match(name, SKEW_AXIS);
}

/* One spelling for each number, so that equal values make equal rows. */
static const char *canonical(struct arena *arena, const struct axis *axis, const char *text,
                             struct error *error)
{
    int64_t whole = 0;
    double real = 0;
    if (axis->kind == WM_AXIS_TYPE || axis->kind == WM_AXIS_STRING) {
        if (strlen(text) < VALUE_BYTES)
            return text;
        error_set(error, "a value has %d bytes at most", VALUE_BYTES - 1);
    } else if (axis->kind == WM_AXIS_FLOAT) {
        if (parse_real(text, &real)) {
            const char *short_form = arena_format(arena, "%.15g", real);
            double again = 0;
            return parse_real(short_form, &again) && again == real ? short_form : text;
        }
        error_set(error, "'%s' is not a number", text);
    } else {
        if (parse_integer(text, &whole) && (whole >= 0 || !is_count(axis->name)))
            return arena_format(arena, "%" PRId64, whole);
        error_set(error, "'%s' is not a whole number%s", text,
                  is_count(axis->name) ? " of at least 0" : "");
    }
    return NULL;
}

static size_t position_of(const char *const *values, size_t count, const char *value)
{
    size_t position = 0;
    while (position < count && strcmp(values[position], value) != 0)
        position++;
    return position;
}

static bool set_values(struct arena *arena, struct axis *axis, const struct axis_choice *choice,
                       struct error *error)
{
    axis->values = ARENA_NEW(arena, const char *, choice->value_count);
    axis->count = 0;
    axis->pow2 = axis->kind == WM_AXIS_POW2 || choice->pow2;
    for (size_t i = 0; i < choice->value_count; i++) {
        const char *value = canonical(arena, axis, choice->values[i], error);
        if (!value)
            return FAIL_WITHIN(error, "axis %s", axis->name);
        if (axis->kind != WM_AXIS_TYPE || !axis->declared ||
            position_of(axis->declared, axis->declared_count, value) < axis->declared_count)
            axis->values[axis->count++] = value;
    }
    return true;
}

bool axis_choose(struct arena *arena, struct axis *axis, const struct axis_choice *choice,
                 struct error *error)
{
    axis->chosen = true;
    return set_values(arena, axis, choice, error);
}

struct axis *axes_find(struct axes *axes, const char *name)
{
    for (size_t i = 0; i < axes->count; i++)
        if (axis_names_match(axes->items[i].name, name))
            return &axes->items[i];
    return NULL;
}

static bool declare(struct arena *arena, const struct axis_description *source, struct axes *axes,
                    struct error *error)
{
    const struct axis *leader = *source->follows ? axes_find(axes, source->follows) : NULL;
    if (*source->follows && (!leader || leader->optional || source->kind == WM_AXIS_TUNING))
        return FAIL(error,
                    "axis %s: it can follow only an earlier axis, and neither may be a "
                    "tuning axis",
                    source->name);
    struct axis *axis = &axes->items[axes->count];
    *axis = (struct axis){.name = source->name,
                          .kind = source->kind,
                          .leader = leader ? leader->leader : axes->count,
                          .optional = source->kind == WM_AXIS_TUNING};
    axes->count++;
    struct axis_choice choice = {.pow2 = source->kind == WM_AXIS_POW2};
    if (!axis_choice_parse_list(arena, &choice, source->values, error))
        return FAIL_WITHIN(error, "axis %s", axis->name);
    if (!set_values(arena, axis, &choice, error))
        return false;
    axis->declared = axis->values;
    axis->declared_count = axis->count;
    wm_type type;
    for (size_t i = 0; i < axis->count; i++)
        if (axis->kind == WM_AXIS_TYPE && !type_from_name(axis->values[i], &type))
            return FAIL(error, "axis %s: %s is none of I8, I16, I32, I64, I128, F32, F64",
                        axis->name, axis->values[i]);
    return !leader || leader->count == axis->count ||
           FAIL(error, "axis %s: it must have as many values as %s", axis->name, leader->name);
}

bool axes_declare(struct arena *arena, const struct module_description *module, struct axes *axes,
                  struct error *error)
{
    static const struct axis_description built_in[] = {
        {.name = OFFSET_AXIS, .kind = WM_AXIS_INT, .values = "0"},
        {.name = SKEW_AXIS, .kind = WM_AXIS_INT, .values = "0"},
    };
    axes->count = 0;
    for (size_t i = 0; i < module->axis_count; i++)
        if (!declare(arena, &module->axes[i], axes, error))
            return false;
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (!axes_find(axes, built_in[i].name) && declare(arena, &built_in[i], axes, error))
            axes->items[axes->count - 1].optional = true;
    return true;
}

/* The axis takes the values that were declared beside the chosen axis's. */
static bool follow(struct arena *arena, struct axis *axis, const struct axis *chosen,
                   struct error *error)
{
    axis->values = ARENA_NEW(arena, const char *, chosen->count);
    axis->count = chosen->count;
    for (size_t i = 0; i < chosen->count; i++) {
        size_t position = position_of(chosen->declared, chosen->declared_count, chosen->values[i]);
        if (position == chosen->declared_count)
            return FAIL(error, "%s advances with %s, so %s=%s needs -a %s too", axis->name,
                        chosen->name, chosen->name, chosen->values[i], axis->name);
        axis->values[i] = axis->declared[position];
    }
    return true;
}

bool axes_align(struct arena *arena, struct axes *axes, struct error *error)
{
    const struct axis *end = axes->items + axes->count;
    for (const struct axis *chosen = axes->items; chosen < end; chosen++) {
        for (struct axis *axis = axes->items; chosen->chosen && axis < end; axis++) {
            if (axis->leader != chosen->leader)
                continue;
            if (!axis->chosen && !follow(arena, axis, chosen, error))
                return false;
            if (axis->count != chosen->count)
                return FAIL(error, "%s and %s advance together, so they need equally many values",
                            chosen->name, axis->name);
        }
    }
    return true;
}

static bool is_shown(const struct axis *axis)
{
    return !axis->optional || axis->chosen;
}

static bool multiplies(const struct axes *axes, size_t index)
{
    return is_shown(&axes->items[index]) && axes->items[index].leader == index;
}

size_t axes_row_count(const struct axes *axes)
{
    size_t rows = 1;
    for (size_t i = 0; i < axes->count; i++)
        if (multiplies(axes, i) && __builtin_mul_overflow(rows, axes->items[i].count, &rows))
            return SIZE_MAX;
    return rows;
}

struct axis_value axis_value_at(const struct axis *axis, size_t position)
{
    static const enum axis_type types[] = {
        [WM_AXIS_TYPE] = AXIS_TYPE,   [WM_AXIS_INT] = AXIS_INT,       [WM_AXIS_POW2] = AXIS_INT,
        [WM_AXIS_FLOAT] = AXIS_FLOAT, [WM_AXIS_STRING] = AXIS_STRING, [WM_AXIS_TUNING] = AXIS_INT,
    };
    enum axis_type type = types[axis->kind];
    return (struct axis_value){axis->name, type, axis->pow2 && type == AXIS_INT,
                               axis->values[position]};
}

size_t axes_row(const struct axes *axes, size_t row, struct axis_value values[MAX_AXES])
{
    size_t positions[MAX_AXES] = {0};
    for (size_t i = axes->count; i--;) {
        if (multiplies(axes, i)) {
            positions[i] = row % axes->items[i].count;
            row /= axes->items[i].count;
        }
    }
    size_t count = 0;
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (is_shown(axis))
            values[count++] = axis_value_at(axis, positions[axis->leader]);
    return count;
}

#include "harness/driver/plan/axes.h"

#include "harness/protocol/request.h"

#include <inttypes.h>
#include <string.h>

static bool is_count(const char *name)
{
    return axis_names_match(name, ELEMENTS_AXIS) || axis_names_match(name, OFFSET_AXIS) ||
           axis_names_match(name, SKEW_AXIS);
}

/* One spelling for each number, so that equal values make equal rows. */
static const char *canonical(struct arena *arena, const struct axis *axis, bool counts,
                             const char *text, struct error *error)
{
    int64_t whole = 0;
    double real = 0;
    if (axis->kind == WM_AXIS_TYPE || axis->kind == WM_AXIS_STRING)
        return text;
    if (strchr(text, ':')) {
        error_set(error, "'%s' is not a range of 1 to %d numbers", text, MAX_RANGE_VALUES);
        return NULL;
    }
    if (axis->kind != WM_AXIS_FLOAT) {
        if (parse_integer(text, &whole) && (whole >= 0 || !counts))
            return arena_format(arena, "%" PRId64, whole);
        error_set(error, "'%s' is not a whole number%s", text, counts ? " of at least 0" : "");
        return NULL;
    }
    if (!parse_real(text, &real)) {
        error_set(error, "'%s' is not a number", text);
        return NULL;
    }
    const char *short_form = arena_format(arena, "%.15g", real);
    double again = 0;
    return parse_real(short_form, &again) && again == real ? short_form : text;
}

static size_t position_of(const char *const *values, size_t count, const char *value)
{
    size_t position = 0;
    while (position < count && strcmp(values[position], value) != 0)
        position++;
    return position;
}

static bool set_values(struct arena *arena, const struct axes *axes, struct axis *axis,
                       const char **values, size_t count, struct error *error)
{
    axis->values = ARENA_NEW(arena, const char *, count);
    axis->count = count;
    for (size_t i = 0; i < count; i++) {
        axis->values[i] =
            canonical(arena, axis, axes->of_module && is_count(axis->name), values[i], error);
        if (!axis->values[i])
            return FAIL_WITHIN(error, "axis %s", axis->name);
    }
    return true;
}

static void keep_common(struct arena *arena, struct axis *axis, const char **ordered, size_t count,
                        const char **others, size_t other_count)
{
    axis->values = ARENA_NEW(arena, const char *, count);
    axis->count = 0;
    for (size_t i = 0; i < count; i++)
        if (position_of(others, other_count, ordered[i]) < other_count)
            axis->values[axis->count++] = ordered[i];
}

static bool choose_texts(struct arena *arena, struct axis *axis, const struct axis_choice *choice,
                         struct error *error)
{
    axis->values = ARENA_NEW(arena, const char *, choice->value_count);
    axis->count = 0;
    for (size_t i = 0; i < choice->value_count; i++)
        if (!i || choice->typed[i] != choice->typed[i - 1])
            axis->values[axis->count++] = choice->typed[i];
    return !choice->pow2 ||
           FAIL(error, "axis %s: it holds text, so it takes no [pow2]", axis->name);
}

bool axis_choose(struct arena *arena, const struct axes *axes, struct axis *axis,
                 const struct axis_choice *choice, struct error *error)
{
    axis->chosen = true;
    axis->pow2 = choice->pow2 || (axes->of_module && axis->kind == WM_AXIS_POW2);
    if (axis->kind == WM_AXIS_STRING)
        return choose_texts(arena, axis, choice, error);
    if (axis->kind != WM_AXIS_TYPE)
        return set_values(arena, axes, axis, choice->values, choice->value_count, error);
    if (axes->of_module)
        keep_common(arena, axis, choice->values, choice->value_count, axis->declared,
                    axis->declared_count);
    else
        keep_common(arena, axis, axis->declared, axis->declared_count, choice->values,
                    choice->value_count);
    return true;
}

struct axis *axes_find(struct axes *axes, const char *name)
{
    struct axis *found = NULL;
    for (struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (!strcmp(axis->name, name) || (!found && axis_names_match(axis->name, name)))
            found = axis;
    return found;
}

static bool declare(struct arena *arena, const struct axis_description *source, struct axes *axes,
                    struct error *error)
{
    const struct axis *leader = source->follows ? axes_find(axes, source->follows) : NULL;
    if (source->follows && (!leader || leader->optional || source->kind == WM_AXIS_TUNING))
        return FAIL(error,
                    "axis %s: it can follow only an earlier axis, and neither may be a "
                    "tuning axis",
                    source->name);
    struct axis *axis = &axes->items[axes->count];
    *axis = (struct axis){.name = source->name,
                          .kind = source->kind,
                          .leader = leader ? leader->leader : axes->count,
                          .optional = source->kind == WM_AXIS_TUNING,
                          .pow2 = source->kind == WM_AXIS_POW2,
                          .descriptions = source->described ? source->descriptions : NULL};
    axes->count++;
    if (!set_values(arena, axes, axis, source->values, source->count, error))
        return false;
    axis->declared = axis->values;
    axis->declared_count = axis->count;
    return !leader || leader->count == axis->count ||
           FAIL(error, "axis %s: it must have as many values as %s", axis->name, leader->name);
}

bool axes_declare(struct arena *arena, const struct benchmark_description *benchmark,
                  bool of_module, struct axes *axes, struct error *error)
{
    const char *const built_in[] = {OFFSET_AXIS, SKEW_AXIS};
    *axes = (struct axes){.of_module = of_module};
    if (benchmark->axis_count > MAX_AXES - COUNT_OF(built_in))
        return FAIL(error, "a benchmark has at most %zu axes", MAX_AXES - COUNT_OF(built_in));
    for (size_t i = 0; i < benchmark->axis_count; i++)
        if (!declare(arena, &benchmark->axes[i], axes, error))
            return false;
    for (size_t i = 0; of_module && i < COUNT_OF(built_in); i++) {
        const struct axis_description zero = {
            .name = built_in[i], .kind = WM_AXIS_INT, .count = 1, .values = (const char *[]){"0"}};
        if (!axes_find(axes, zero.name) && declare(arena, &zero, axes, error))
            axes->items[axes->count - 1].optional = true;
    }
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

static bool holds(const char *const *values, size_t count, const char *value)
{
    return position_of(values, count, value) < count;
}

/* True where several axes advance with this leader, and -a chose only declared values of them. */
static bool is_filtered(const struct axes *axes, size_t leader)
{
    size_t members = 0;
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        members += axis->leader == leader;
        for (size_t i = 0; axis->leader == leader && i < axis->count; i++)
            if (!holds(axis->declared, axis->declared_count, axis->values[i]))
                return false;
    }
    return members > 1;
}

/* Such axes may repeat a value, as M=[1,1,2] does beside N=[8,16,8], so every declared tuple that
 * has the chosen values is kept. */
static void filter_tuples(struct arena *arena, struct axes *axes, size_t leader)
{
    struct axis *const end = axes->items + axes->count;
    const size_t count = axes->items[leader].declared_count;
    bool *dropped = ARENA_NEW(arena, bool, count);
    for (const struct axis *axis = axes->items; axis < end; axis++)
        for (size_t i = 0; axis->leader == leader && axis->chosen && i < count; i++)
            dropped[i] |= !holds(axis->values, axis->count, axis->declared[i]);
    for (struct axis *axis = axes->items; axis < end; axis++) {
        if (axis->leader != leader)
            continue;
        axis->values = ARENA_NEW(arena, const char *, count);
        axis->count = 0;
        axis->chosen = true;
        for (size_t i = 0; i < count; i++)
            if (!dropped[i])
                axis->values[axis->count++] = axis->declared[i];
    }
}

bool axes_align(struct arena *arena, struct axes *axes, struct error *error)
{
    const struct axis *end = axes->items + axes->count;
    for (size_t leader = 0; !axes->of_module && leader < axes->count; leader++)
        if (is_filtered(axes, leader))
            filter_tuples(arena, axes, leader);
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

bool axis_is_shown(const struct axis *axis)
{
    return !axis->optional || axis->chosen;
}

static bool multiplies(const struct axes *axes, size_t index)
{
    return axis_is_shown(&axes->items[index]) && axes->items[index].leader == index;
}

size_t axes_row_count(const struct axes *axes)
{
    size_t rows = 1;
    for (size_t i = 0; i < axes->count; i++)
        if (multiplies(axes, i) && __builtin_mul_overflow(rows, axes->items[i].count, &rows))
            return SIZE_MAX;
    return rows;
}

const char *axis_description_at(const struct axis *axis, size_t position)
{
    size_t place = position_of(axis->declared, axis->declared_count, axis->values[position]);
    return axis->descriptions && place < axis->declared_count ? axis->descriptions[place] : NULL;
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
    /* In a module the last axis changes fastest. In NVBench the value axes come after the type axes
     * and change faster than those, the first of them fastest. */
    size_t types = axes->count;
    while (!axes->of_module && types && axes->items[types - 1].kind != WM_AXIS_TYPE)
        types--;
    for (size_t turn = 0; turn < axes->count; turn++) {
        size_t i = types + turn < axes->count ? types + turn : axes->count - 1 - turn;
        if (multiplies(axes, i)) {
            positions[i] = row % axes->items[i].count;
            row /= axes->items[i].count;
        }
    }
    size_t count = 0;
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (axis_is_shown(axis))
            values[count++] = axis_value_at(axis, positions[axis->leader]);
    return count;
}

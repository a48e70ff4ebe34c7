#include "compare/row_key.h"

#include "results/support/selection.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *bare_name(struct arena *arena, const struct axis_value *axis)
{
    size_t length = axis_name_length(axis->name);
    return axis->name[length] ? arena_text_n(arena, axis->name, length) : axis->name;
}

void collect_text_axes(struct arena *arena, const struct result_row *row,
                       struct name_set *text_axes)
{
    for (size_t i = 0; i < row->axis_count; i++)
        if (row->axes[i].type == AXIS_TYPE || row->axes[i].type == AXIS_STRING)
            name_set_add(arena, text_axes, bare_name(arena, &row->axes[i]));
}

static const char *canonical_number(struct arena *arena, const char *text)
{
    int64_t whole = 0;
    double number = 0;
    if (parse_integer(text, &whole))
        return arena_format(arena, "%" PRId64, whole);
    if (!parse_real(text, &number))
        return text;
    if (number == floor(number) && fabs(number) < 0x1p63)
        return arena_format(arena, "%" PRId64, (int64_t)number);
    /* Fewer digits than a spreadsheet keeps, or than adding up a range's steps disturbs. */
    return arena_format(arena, "%.12g", number);
}

static int order_texts(const void *one, const void *other)
{
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

const char *row_key(struct arena *arena, const struct result_row *row,
                    const struct name_set *text_axes, const struct axis_value *left_out)
{
    const char **parts = ARENA_NEW(arena, const char *, row->axis_count);
    size_t length = 0;
    for (size_t i = 0; i < row->axis_count; i++) {
        const char *name = bare_name(arena, &row->axes[i]);
        const char *value = &row->axes[i] == left_out ? "" : row->axes[i].text;
        if (name_set_find(text_axes, name) == NAME_ABSENT)
            value = canonical_number(arena, value);
        /* With the lengths, no name or value can pass for a separator. */
        parts[i] = arena_format(arena, "%zu:%s%zu:%s", strlen(name), name, strlen(value), value);
        length += strlen(parts[i]);
    }
    qsort(parts, row->axis_count, sizeof *parts, order_texts);
    char *key = ARENA_NEW(arena, char, length + 1);
    char *end = key;
    for (size_t i = 0; i < row->axis_count; i++)
        end = stpcpy(end, parts[i]);
    return key;
}

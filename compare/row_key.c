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
    /* Numbers are matched to this many digits, so that the rounding of a spreadsheet or of a
     * range's steps does not matter. */
    return arena_format(arena, "%.12g", number);
}

void collect_text_axes_of_side(struct arena *arena, const struct result_row *const *rows,
                               size_t count, struct name_set *text_axes)
{
    struct name_set numbers = {0};
    struct name_set spellings = {0};
    for (size_t r = 0; r < count; r++) {
        collect_text_axes(arena, rows[r], text_axes);
        for (const struct axis_value *axis = rows[r]->axes;
             axis < rows[r]->axes + rows[r]->axis_count; axis++) {
            if (axis->type != AXIS_FLOAT)
                continue;
            const size_t surplus = spellings.count - numbers.count;
            name_set_add(
                arena, &numbers,
                arena_format(arena, "%s %s", canonical_number(arena, axis->text), axis->name));
            name_set_add(arena, &spellings, arena_format(arena, "%s %s", axis->text, axis->name));
            if (spellings.count - numbers.count > surplus)
                name_set_add(arena, text_axes, bare_name(arena, axis));
        }
    }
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
        /* Each name and value is prefixed with its length, so that it cannot be taken for a
         * separator. */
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

struct key_queues key_queues_new(struct arena *arena, size_t places)
{
    return (struct key_queues){arena,
                               {0},
                               ARENA_NEW(arena, size_t, places),
                               ARENA_NEW(arena, size_t, places),
                               ARENA_NEW(arena, bool, places)};
}

void key_queues_push_front(struct key_queues *queues, const char *key, size_t place)
{
    size_t number = name_set_add(queues->arena, &queues->keys, key);
    queues->next[place] = queues->first[number];
    queues->first[number] = place + 1;
}

size_t key_queues_take(struct key_queues *queues, const char *key)
{
    size_t number = name_set_find(&queues->keys, key);
    if (number == NAME_ABSENT || !queues->first[number])
        return NAME_ABSENT;
    size_t place = queues->first[number] - 1;
    queues->first[number] = queues->next[place];
    queues->taken[place] = true;
    return place;
}

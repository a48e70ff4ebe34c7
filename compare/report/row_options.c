#include "compare/report/row_options.h"

#include "compare/report/ranking.h"
#include "compare/report/words.h"
#include "results/text/escape.h"

#include <stdlib.h>
#include <string.h>

struct span {
    const char *axis;   /* as -a names it, with any [pow2] */
    const char *values; /* with commas between */
    bool listable, is_list;
};

/* All combinations of the spans' values. */
struct box {
    struct span *spans;
    size_t count;
};

static bool reads_back(struct arena *arena, const char *option, const struct axis_value *value)
{
    struct selection selection = {.arena = arena};
    struct error error;
    if (!selection_add_axis(&selection, option, &error))
        return false;
    const struct axis_choice *choice = selection.common_axes.items;
    return choice->value_count == 1 && !strcmp(choice->name, value->name) &&
           !strcmp(choice->values[0], value->text) && escape_terminal(arena, option) == option;
}

/* An axis that -a cannot spell is left open, which selects more rows rather than none. */
static void add_span(struct arena *arena, struct box *box, const struct axis_value *value)
{
    int exponent = axis_value_exponent(value);
    struct span span = {.axis = value->name, .values = value->text};
    if (exponent >= 0)
        span = (struct span){.axis = arena_format(arena, "%s[pow2]", value->name),
                             .values = arena_format(arena, "%d", exponent)};
    span.listable =
        reads_back(arena, arena_format(arena, "%s=[%s]", span.axis, span.values), value);
    if (span.listable ||
        reads_back(arena, arena_format(arena, "%s=%s", span.axis, span.values), value))
        *ARENA_APPEND(arena, box->spans, box->count) = span;
}

/* The span at `blank` is written without its values. */
static const char *box_text(struct arena *arena, const struct box *box, size_t blank)
{
    const char *text = "";
    for (size_t i = 0; i < box->count; i++) {
        const struct span *span = &box->spans[i];
        const char *values = i == blank && span->listable ? "" : span->values;
        bool brackets = span->is_list && i != blank;
        const char *option =
            arena_format(arena, brackets ? "%s=[%s]" : "%s=%s", span->axis, values);
        text = joined(arena, text, " ", arena_format(arena, "-a %s", escape_shell(arena, option)));
    }
    return text;
}

/* The group's boxes differ in one span at most. */
static const struct box *united(struct arena *arena, const struct group *group, size_t along)
{
    const struct box *first = group->members[0];
    if (along >= first->count || group->count == 1)
        return first;
    struct box *box = arena_copy(arena, first, 1, sizeof *box);
    box->spans = arena_copy(arena, first->spans, first->count, sizeof *box->spans);
    struct span *span = &box->spans[along];
    struct name_set values = {0};
    span->values = "";
    for (size_t i = 0; i < group->count; i++)
        name_set_add(arena, &values, ((const struct box *)group->members[i])->spans[along].values);
    for (size_t i = 0; i < values.count; i++)
        span->values = joined(arena, span->values, ",", values.names[i]);
    span->is_list = values.count > 1;
    return box;
}

static int order_members(const void *one, const void *other)
{
    return order_in_file(*(const void *const *)one, *(const void *const *)other);
}

struct option_sets options_for_rows(struct arena *arena, const struct group *rows)
{
    const void **boxes = arena_copy(arena, rows->members, rows->count, sizeof *boxes);
    size_t count = rows->count;
    size_t most_spans = 1;
    qsort(boxes, count, sizeof *boxes, order_members);
    for (size_t i = 0; i < count; i++) {
        const struct result_row *row = ((const struct compared_row *)boxes[i])->named;
        struct box *box = ARENA_NEW(arena, struct box, 1);
        for (size_t k = 0; k < row->axis_count; k++)
            add_span(arena, box, &row->axes[k]);
        most_spans = box->count > most_spans ? box->count : most_spans;
        boxes[i] = box;
    }
    for (size_t along = most_spans; along--;) {
        struct groups alike = {.arena = arena};
        for (size_t i = 0; i < count; i++)
            groups_add(&alike, box_text(arena, boxes[i], along), boxes[i], 0);
        for (count = 0; count < alike.count; count++)
            boxes[count] = united(arena, &alike.items[count], along);
    }
    struct option_sets sets = {ARENA_NEW(arena, const char *, count), count};
    for (size_t i = 0; i < count; i++)
        sets.items[i] = box_text(arena, boxes[i], SIZE_MAX);
    return sets;
}

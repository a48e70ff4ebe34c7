#include "harness/driver/tune/table.h"

static bool is_for(const wm_tuned *line, int sm, wm_type type)
{
    return line->sm == sm && line->type == type;
}

struct setting tuned_table_find(const struct tuned_table *table, int sm, wm_type type,
                                uint64_t elements)
{
    struct setting setting = table->space->defaults;
    for (size_t i = table->count; i-- > 0;)
        if (is_for(&table->lines[i], sm, type) && elements <= table->lines[i].max_elements)
            memcpy(setting.values, table->lines[i].values, sizeof setting.values);
    return setting;
}

bool tuned_line_precedes(const wm_tuned *one, const wm_tuned *other)
{
    if (one->sm != other->sm)
        return one->sm < other->sm;
    return one->type != other->type ? one->type < other->type
                                    : one->max_elements < other->max_elements;
}

/* A line that has the settings of the one before it takes over that one's sizes. */
static void append(struct tuned_table *table, const wm_tuned *line)
{
    wm_tuned *last = table->count ? &table->lines[table->count - 1] : NULL;
    if (last && is_for(last, line->sm, line->type) &&
        memcmp(last->values, line->values, sizeof line->values) == 0)
        *last = *line;
    else
        *ARENA_APPEND(table->arena, table->lines, table->count) = *line;
}

static wm_tuned line_up_to(const struct coverage *coverage, uint64_t max_elements,
                           struct setting setting)
{
    wm_tuned line = {.sm = coverage->sm, .type = coverage->type, .max_elements = max_elements};
    memcpy(line.values, setting.values, sizeof line.values);
    return line;
}

void tuned_table_set(struct tuned_table *table, const struct coverage *coverage,
                     const struct setting *setting)
{
    const struct tuned_table old = *table;
    *table = (struct tuned_table){.arena = old.arena, .space = old.space};

    /* A line also covers all smaller sizes, so those get a line of their own first. */
    uint64_t below = coverage->min_elements ? coverage->min_elements - 1 : 0;
    wm_tuned smaller =
        line_up_to(coverage, below, tuned_table_find(&old, coverage->sm, coverage->type, below));
    wm_tuned changed = line_up_to(coverage, coverage->max_elements, *setting);
    for (size_t i = 0; i < old.count; i++)
        if (tuned_line_precedes(&old.lines[i], &smaller))
            append(table, &old.lines[i]);
    if (coverage->min_elements > 0)
        append(table, &smaller);
    append(table, &changed);
    for (size_t i = 0; i < old.count; i++)
        if (tuned_line_precedes(&changed, &old.lines[i]))
            append(table, &old.lines[i]);
}

#include "compare/advice.h"

#include "compare/budget.h"

#include <string.h>

/* Nobody would read more lines than this, and the search for new names is quadratic. */
enum { MOST_LINES = 20 };

/* The first row that only this side has, or NULL. */
static const struct compared_row *first_alone(const struct compared_table *table, bool of_ref)
{
    for (const struct compared_row *row = table->rows; row < table->rows + table->row_count; row++)
        if (!(of_ref ? row->cmp.row : row->ref.row))
            return row;
    return NULL;
}

static const char *pair_line(struct arena *arena, const struct compared_table *old,
                             const struct compared_table *newer)
{
    const struct compared_row *added = first_alone(newer, false);
    if (!added)
        return NULL;
    const char *ref_name = benchmark_full_name(arena, old->ref);
    /* Two benchmarks that are matched already need a line only for an axis. */
    if (old == newer && added->named->axis_count == first_alone(old, true)->named->axis_count)
        return NULL;
    return name_pair_line(arena, ref_name, first_alone(old, true)->named,
                          benchmark_full_name(arena, newer->cmp), added->named);
}

static size_t common_start(const char *one, const char *other)
{
    size_t length = 0;
    while (one[length] && one[length] == other[length])
        length++;
    return length;
}

/* Of the new benchmarks whose axes fit, the one whose name starts most like the old one's. */
static const struct compared_table *find_successor(struct arena *arena,
                                                   const struct comparison *comparison,
                                                   const struct compared_table *old,
                                                   const struct name_set *taken)
{
    const struct compared_table *best = NULL;
    for (const struct compared_table *newer = comparison->tables;
         newer < comparison->tables + comparison->table_count; newer++)
        if (!newer->ref && newer->files == old->files &&
            name_set_find(taken, newer->title) == NAME_ABSENT && pair_line(arena, old, newer) &&
            (!best ||
             common_start(old->title, newer->title) > common_start(old->title, best->title)))
            best = newer;
    return best;
}

void advise_on_missing_rows(struct arena *arena, struct comparison *comparison)
{
    struct name_set seen = {0};
    struct name_set taken = {0};
    struct name_set *lines = &comparison->policy_lines;
    for (const struct compared_table *table = comparison->tables;
         table < comparison->tables + comparison->table_count && seen.count < MOST_LINES; table++) {
        const struct compared_row *gone = first_alone(table, true);
        if (!gone || gone->verdict == VERDICT_SKIPPED || table->files->cmp_fault ||
            removal_for(comparison->options, table, gone->named) ||
            name_set_find(&seen, table->title) != NAME_ABSENT)
            continue;
        name_set_add(arena, &seen, table->title);
        const struct compared_table *successor =
            table->cmp ? table : find_successor(arena, comparison, table, &taken);
        const char *line = successor ? pair_line(arena, table, successor) : NULL;
        if (line)
            name_set_add(arena, &taken, successor->title);
        else if (gone->verdict == VERDICT_FAIL)
            line = arena_format(arena, "accept missing@%s because %s",
                                benchmark_full_name(arena, table->ref),
                                table->cmp ? "some of its rows were removed" : "it was removed");
        if (line)
            name_set_add(arena, lines, line);
    }
}

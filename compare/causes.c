#include "compare/explain.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED_ROWS = 3 };

static int by_importance(const void *left, const void *right)
{
    const struct compared_row *one = *(const struct compared_row *const *)left;
    const struct compared_row *other = *(const struct compared_row *const *)right;
    if ((one->loss > 0) != (other->loss > 0))
        return one->loss > 0 ? -1 : 1;
    return (fabs(one->loss) < fabs(other->loss)) - (fabs(one->loss) > fabs(other->loss));
}

struct causes find_causes(struct arena *arena, const struct compared_table *tables,
                          size_t table_count)
{
    struct cause all = {0};
    for (const struct compared_table *table = tables; table < tables + table_count; table++)
        for (size_t i = 0; i < table->row_count; i++)
            if (table->rows[i].why && !table->rows[i].hidden)
                *ARENA_APPEND(arena, all.rows, all.count) = &table->rows[i];
    if (all.count)
        qsort(all.rows, all.count, sizeof *all.rows, by_importance);

    struct causes causes = {ARENA_NEW(arena, struct cause, all.count), 0};
    struct name_set keys = {0};
    for (size_t i = 0; i < all.count; i++) {
        struct cause *cause = &causes.items[name_set_add(arena, &keys, all.rows[i]->why->cause)];
        *ARENA_APPEND(arena, cause->rows, cause->count) = all.rows[i];
    }
    causes.count = keys.count;
    return causes;
}

const char *cause_other_rows(struct arena *arena, const struct cause *cause, bool with_benchmarks)
{
    const char *text = "";
    size_t named = 1;
    for (; named < cause->count && named <= MOST_NAMED_ROWS; named++)
        text = arena_format(arena, "%s%s%s", text, named > 1 ? "; " : "Likewise: ",
                            with_benchmarks ? compared_row_label(arena, cause->rows[named])
                                            : row_label(arena, cause->rows[named]->named));
    if (named < cause->count)
        text = arena_format(arena, "%s; and %zu more", text, cause->count - named);
    return *text ? arena_format(arena, "%s.", text) : "";
}

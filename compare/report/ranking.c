#include "compare/report/ranking.h"

#include <math.h>
#include <stdlib.h>

/* Tiers lie so far apart that adding the logarithm of a ratio never reaches the next. */
enum { TIER = 2000, MOST_LOG = 900 };

const enum verdict worst_verdicts[VERDICT_KINDS] = {
    VERDICT_FAIL,    VERDICT_SLOW, VERDICT_UNKNOWN, VERDICT_FAST,     VERDICT_SAME,
    VERDICT_MISSING, VERDICT_NEW,  VERDICT_SKIPPED, VERDICT_UNCHANGED};

bool row_is_broken(const struct compared_row *row)
{
    bool ran = row->cmp.row && row->cmp.row->state != ROW_SKIPPED;
    return ran && row->verdict == VERDICT_FAIL && isnan(row->diff);
}

enum category category_of(const struct compared_row *row)
{
    if (row->verdict == VERDICT_FAIL)
        return isnan(row->diff) ? CATEGORY_FAULT : CATEGORY_FAIL;
    if (row->open)
        return CATEGORY_OPEN;
    if (row->excused)
        return CATEGORY_EXCUSED;
    if (row->hidden)
        return CATEGORY_COUNT;
    if (row->verdict == VERDICT_SLOW)
        return CATEGORY_SLOW;
    return row->verdict == VERDICT_UNKNOWN ? CATEGORY_UNDECIDED : CATEGORY_COUNT;
}

double row_severity(const struct compared_row *row)
{
    bool fails = row->verdict == VERDICT_FAIL;
    if (isnan(row->diff) && fails)
        return row_is_broken(row) ? 3 * TIER : 2 * TIER;
    if (isnan(row->diff))
        return -TIER;
    double size = copysign(fmin(fabs(log1p(row->diff)), MOST_LOG), row->loss);
    /* A stall in the reference may leave a FAIL with a diff below 0. */
    const bool is_suspect = fails || row->open || row->excused || row->verdict == VERDICT_SLOW;
    return is_suspect ? TIER + size : size;
}

int order_in_file(const struct compared_row *first, const struct compared_row *second)
{
    if (first->table != second->table)
        return first->table < second->table ? -1 : 1;
    return (first > second) - (first < second);
}

int order_worst_first(const void *one, const void *other)
{
    const struct compared_row *first = *(const struct compared_row *const *)one;
    const struct compared_row *second = *(const struct compared_row *const *)other;
    double lead = row_severity(first) - row_severity(second);
    if (lead != 0)
        return lead > 0 ? -1 : 1;
    return order_in_file(first, second);
}

struct row_list open_rows(struct arena *arena, const struct comparison *comparison)
{
    struct row_list open = {0};
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            if (comparison->tables[i].rows[k].open)
                *ARENA_APPEND(arena, open.rows, open.count) = &comparison->tables[i].rows[k];
    if (open.count)
        qsort(open.rows, open.count, sizeof *open.rows, order_worst_first);
    return open;
}

struct ranking rank_rows(struct arena *arena, const struct comparison *comparison)
{
    struct ranking ranking = {.tables =
                                  ARENA_NEW(arena, struct ranked_table, comparison->table_count)};
    struct row_list *all = &ranking.worst_first;
    for (size_t i = 0; i < comparison->table_count; i++)
        for (size_t k = 0; k < comparison->tables[i].row_count; k++)
            *ARENA_APPEND(arena, all->rows, all->count) = &comparison->tables[i].rows[k];
    if (all->count)
        qsort(all->rows, all->count, sizeof *all->rows, order_worst_first);

    struct ranked_table **places = ARENA_NEW(arena, struct ranked_table *, comparison->table_count);
    for (size_t i = 0; i < all->count; i++) {
        const struct compared_row *row = all->rows[i];
        struct ranked_table **place = &places[row->table - comparison->tables];
        if (!*place)
            *place = &ranking.tables[ranking.table_count++];
        (*place)->table = row->table;
        *ARENA_APPEND(arena, (*place)->worst_first.rows, (*place)->worst_first.count) = row;
    }
    return ranking;
}

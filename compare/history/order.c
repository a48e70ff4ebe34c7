#include "compare/history/order.h"

#include <math.h>
#include <stdlib.h>

struct ordered_commit {
    int64_t id;
    double keys[2]; /* the date, then the number of ancestors, which overrides it; NAN if unknown */
    double key;
    size_t place;
};

static int order_by_key(const void *left, const void *right)
{
    const struct ordered_commit *one = left;
    const struct ordered_commit *other = right;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return (one->place > other->place) - (one->place < other->place);
}

/* Sorts the commits that have this key among their own places. The others stay where they are. */
static void sort_known(struct arena *arena, struct ordered_commit *commits, size_t count,
                       size_t key)
{
    struct ordered_commit *known = ARENA_NEW(arena, struct ordered_commit, count);
    size_t known_count = 0;
    for (size_t i = 0; i < count; i++) {
        commits[i].key = commits[i].keys[key];
        commits[i].place = i;
        if (!isnan(commits[i].key))
            known[known_count++] = commits[i];
    }
    qsort(known, known_count, sizeof *known, order_by_key);
    for (size_t i = 0; i < count; i++)
        if (!isnan(commits[i].key))
            commits[i] = *known++;
}

/* How many first-parent ancestors a commit has, itself included; NAN where some are unknown.
 * `counts` remembers the answers by the graph's numbers, and starts as zeros. */
static double count_ancestors(const struct graph *graph, const char *hash, double *counts)
{
    double count = NAN;
    size_t steps = 0;
    const struct graph_commit *commit = graph_commit(graph, hash);
    for (; commit && steps < graph->commit_count && counts[commit - graph->commits] == 0;
         commit = graph_commit(graph, commit->parent)) {
        steps++;
        count = commit->parent && !*commit->parent ? 0 : NAN;
    }
    count = (commit ? counts[commit - graph->commits] : count) + (double)steps;
    commit = graph_commit(graph, hash);
    for (size_t i = 0; i < steps; i++, commit = graph_commit(graph, commit->parent))
        counts[commit - graph->commits] = count - (double)i;
    return count;
}

void order_commits(struct store *store, const struct graph *graph)
{
    struct ordered_commit *commits = NULL;
    size_t count = 0;
    double *counts = ARENA_NEW(store->arena, double, graph->commit_count);
    sqlite3_stmt *query = store_query(
        store,
        "SELECT id, julianday(ifnull(date, (SELECT min(date) FROM runs WHERE commit_id = "
        "commits.id))), ancestors, name FROM commits ORDER BY id",
        "");
    while (store_next(store, query)) {
        const double ancestors =
            count_ancestors(graph, column_text(store->arena, query, 3), counts);
        *ARENA_APPEND(store->arena, commits, count) = (struct ordered_commit){
            .id = sqlite3_column_int64(query, 0),
            .keys = {column_real(query, 1), isnan(ancestors) ? column_real(query, 2) : ancestors}};
    }
    for (size_t key = 0; key < COUNT_OF(commits->keys); key++)
        sort_known(store->arena, commits, count, key);
    for (size_t i = 0; i < count; i++)
        STORE_RUN(store,
                  "UPDATE commits SET position = ?1, ancestors = ?2 WHERE id = ?3 AND "
                  "(position, ancestors) IS NOT (?1, ?2)",
                  "idi", (int64_t)i, commits[i].keys[1], commits[i].id);
}

#include "compare/history/graph.h"

#include <string.h>

bool is_commit_hash(const char *name)
{
    enum { SHA1_DIGITS = 40, SHA256_DIGITS = 64 };
    const size_t digits = strspn(name, "0123456789abcdef");
    return !name[digits] && (digits == SHA1_DIGITS || digits == SHA256_DIGITS);
}

struct graph_commit *graph_link(struct graph *graph, const char *hash, const char *parent)
{
    const size_t number = name_set_add(graph->arena, &graph->hashes, hash);
    if (number == graph->commit_count)
        *ARENA_APPEND(graph->arena, graph->commits, graph->commit_count) = (struct graph_commit){0};
    struct graph_commit *commit = &graph->commits[number];
    if (parent && (!commit->parent || strcmp(commit->parent, parent) != 0)) {
        commit->parent = parent;
        commit->is_saved = false;
    }
    return commit;
}

void graph_set_ref(struct graph *graph, const char *ref, const char *hash)
{
    const size_t number = name_set_add(graph->arena, &graph->refs, ref);
    if (number == graph->ref_count)
        *ARENA_APPEND(graph->arena, graph->targets, graph->ref_count) = NULL;
    graph->targets[number] = hash;
}

const struct graph_commit *graph_commit(const struct graph *graph, const char *hash)
{
    const size_t number = hash ? name_set_find(&graph->hashes, hash) : NAME_ABSENT;
    return number < graph->commit_count ? &graph->commits[number] : NULL;
}

const char *graph_target(const struct graph *graph, const char *ref)
{
    static const char *const prefixes[] = {"", "refs/tags/", "refs/heads/", "refs/remotes/",
                                           "refs/remotes/origin/"};
    for (size_t i = 0; ref && i < COUNT_OF(prefixes); i++) {
        const size_t number =
            name_set_find(&graph->refs, arena_format(graph->arena, "%s%s", prefixes[i], ref));
        if (number < graph->ref_count)
            return graph->targets[number];
    }
    return NULL;
}

struct ancestry graph_ancestry(const struct graph *graph, const char *hash)
{
    struct ancestry ancestry = {0};
    for (const struct graph_commit *commit; (commit = graph_commit(graph, hash)) &&
                                            name_set_find(&ancestry.hashes, hash) == NAME_ABSENT;
         hash = commit->parent) {
        name_set_add(graph->arena, &ancestry.hashes, hash);
        if (commit->parent && !*commit->parent)
            ancestry.root = hash;
    }
    return ancestry;
}

/* A clone's own main may be ahead of its remote's or behind it, so the longest is taken. */
const char *graph_main_ref(const struct graph *graph)
{
    static const char *const refs[] = {"refs/heads/main", "refs/remotes/origin/main",
                                       "refs/heads/master", "refs/remotes/origin/master",
                                       "refs/remotes/origin/HEAD"};
    const char *longest = graph_target(graph, "HEAD") ? "HEAD" : NULL;
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(refs); i++) {
        const size_t count = graph_ancestry(graph, graph_target(graph, refs[i])).hashes.count;
        if (count > most) {
            longest = refs[i];
            most = count;
        }
    }
    return longest;
}

struct graph graph_load(struct store *store)
{
    struct arena *arena = store->arena;
    struct graph graph = {.arena = arena};
    sqlite3_stmt *query = store_query(store, "SELECT name, parent FROM parents", "");
    while (store_next(store, query))
        graph_link(&graph, column_text(arena, query, 0), column_text(arena, query, 1))->is_saved =
            true;
    query = store_query(store, "SELECT name, target FROM refs", "");
    while (store_next(store, query))
        graph_set_ref(&graph, column_text(arena, query, 0), column_text(arena, query, 1));
    query = store_query(store, "SELECT url FROM repository", "");
    while (store_next(store, query))
        graph.url = column_text(arena, query, 0);
    return graph;
}

void graph_save(struct store *store, const struct graph *graph)
{
    for (size_t i = 0; i < graph->commit_count; i++) {
        const struct graph_commit *commit = &graph->commits[i];
        const char *hash = graph->hashes.names[i];
        if (!commit->is_saved)
            STORE_RUN(store, "REPLACE INTO parents VALUES(?, ?)", "tt", hash, commit->parent);
        if (commit->subject)
            STORE_RUN(store, "UPDATE commits SET date = ?, subject = ? WHERE name = ?", "ttt",
                      commit->date, commit->subject, hash);
    }
    for (size_t i = 0; i < graph->ref_count; i++)
        STORE_RUN(store, "REPLACE INTO refs VALUES(?, ?)", "tt", graph->refs.names[i],
                  graph->targets[i]);
    STORE_RUN(store, "UPDATE commits SET tag = NULL WHERE tag IS NOT NULL", "");
    STORE_RUN(store,
              "UPDATE commits SET tag = substr(refs.name, length('refs/tags/') + 1) FROM refs "
              "WHERE target = commits.name AND refs.name GLOB 'refs/tags/*'",
              "");
    STORE_RUN(store, "UPDATE repository SET url = ?", "t", graph->url);
}

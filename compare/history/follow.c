#include "compare/history/follow.h"

#include <string.h>

enum { SHORTEST_HASH = 7 };

static struct name_set commit_names(const struct history *history)
{
    struct name_set names = {0};
    for (size_t i = 0; i < history->commit_count; i++)
        name_set_add(history->store.arena, &names, history->commits[i].name);
    return names;
}

/* A tag may have moved since the last run was added. */
static void describe_commits(struct history *history, const struct name_set *names)
{
    static const char tags[] = "refs/tags/";
    const struct graph *graph = &history->graph;
    for (size_t i = 0; i < graph->ref_count; i++) {
        const size_t commit = name_set_find(names, graph->targets[i]);
        if (commit != NAME_ABSENT && !strncmp(graph->refs.names[i], tags, strlen(tags)))
            history->commits[commit].tag = graph->refs.names[i] + strlen(tags);
    }
    for (struct stored_commit *commit = history->commits;
         commit < history->commits + history->commit_count; commit++) {
        const struct graph_commit *known = graph_commit(graph, commit->name);
        if (known && known->subject) {
            commit->subject = known->subject;
            commit->date = known->date;
        }
    }
}

/* NULL unless exactly one of the hashes starts with this text. */
static const char *complete_hash(const struct name_set *hashes, const char *start)
{
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; strlen(start) >= SHORTEST_HASH && i < hashes->count; i++) {
        const char *name = hashes->names[i];
        if (!name[strspn(name, "0123456789abcdef")] && !strncmp(name, start, strlen(start))) {
            found = name;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

const char *history_locate(struct history *history, git_reader *read_git, const char *revision)
{
    const struct name_set names = commit_names(history);
    const char *hash = read_git(&history->graph, &names, revision);
    describe_commits(history, &names);
    if (!revision)
        return NULL;
    hash = hash ? hash : graph_target(&history->graph, revision);
    const char *const meanings[] = {hash, revision, complete_hash(&names, revision)};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i] && name_set_find(&names, meanings[i]) != NAME_ABSENT)
            return meanings[i];
    return hash ? hash : complete_hash(&history->graph.hashes, revision);
}

/* A store is often kept on a branch like gh-pages, which shares no commit with the code. */
static const char *current_ref(const struct graph *graph)
{
    const char *main_ref = graph_main_ref(graph);
    const char *root = graph_ancestry(graph, graph_target(graph, graph->head)).root;
    const char *main_root = graph_ancestry(graph, graph_target(graph, main_ref)).root;
    return !graph->head || (root && main_root && strcmp(root, main_root) != 0) ? main_ref
                                                                               : graph->head;
}

static const char *short_ref(const char *ref)
{
    const char *kind = ref ? strchr(ref, '/') : NULL;
    const char *name = kind ? strchr(kind + 1, '/') : NULL;
    return name ? name + 1 : ref;
}

/* Fills `line` with the commits to keep, and gives their number. The ancestors come in git's order,
 * and commits that git does not know keep their stored places among them. If the ancestors are
 * known back to the root, every other hash is left out, even one that git forgot after a rebase. */
static size_t line_up(const struct history *history, struct ancestry ancestry, const char *tip,
                      size_t *line)
{
    const struct name_set names = commit_names(history);
    size_t count = 0;
    size_t ancestors_left = ancestry.hashes.count;
    for (size_t i = 0; i < history->commit_count; i++) {
        const char *name = names.names[i];
        size_t commit = NAME_ABSENT;
        if (name_set_find(&ancestry.hashes, name) != NAME_ABSENT)
            while (commit == NAME_ABSENT)
                commit = name_set_find(&names, ancestry.hashes.names[--ancestors_left]);
        else if ((tip && !strcmp(name, tip)) ||
                 (ancestry.root ? !is_commit_hash(name) : !graph_commit(&history->graph, name)))
            commit = i;
        if (commit == NAME_ABSENT)
            continue;
        line[count++] = commit;
        if (tip && !strcmp(names.names[commit], tip))
            break;
    }
    return count;
}

void history_follow(struct history *history, const char *tip, const char *label)
{
    struct arena *arena = history->store.arena;
    const struct graph *graph = &history->graph;
    const char *start = tip;
    history->line = label;
    if (!graph_commit(graph, tip)) {
        const char *ref = current_ref(graph);
        start = graph_target(graph, ref);
        history->line = short_ref(ref);
    }
    size_t *line = ARENA_NEW(arena, size_t, history->commit_count);
    const size_t count = line_up(history, graph_ancestry(graph, start), tip, line);

    size_t *first_runs = ARENA_NEW(arena, size_t, history->commit_count);
    for (size_t run = history->run_count; run--;)
        first_runs[history->runs[run].commit] = run;
    size_t *runs = ARENA_NEW(arena, size_t, history->run_count);
    size_t run_count = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t run = first_runs[line[i]];
             run < history->run_count && history->runs[run].commit == line[i]; run++)
            runs[run_count++] = run;
    history->commits_elsewhere = history->commit_count - count;
    history_keep_runs(history, runs, run_count);
}

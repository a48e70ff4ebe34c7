#include "harness/driver/bisect/line.h"

#include "harness/driver/project/git.h"
#include "results/text/name_set.h"

#include <string.h>

/* The commit and its first-parent ancestors, newest first; with paths, those that touch them. */
static bool list_ancestors(const struct commit_line *line, const char *name,
                           const char *const *paths, struct name_set *hashes, struct error *error)
{
    struct arena *arena = line->arena;
    const char *hash = NULL;
    if (!revision_resolve(arena, line->repository, name, &hash, error))
        return false;
    if (!hash)
        return FAIL(error, "%s is no git revision", name);
    char *listed = git_output(
        arena, line->repository,
        words_join(arena, WORDS("rev-list", "--first-parent", hash, "--"), paths), error);
    for (char *rest = listed; rest && *rest;)
        name_set_add(arena, hashes, strsep(&rest, "\n"));
    return listed;
}

static bool mark_paths(struct commit_line *line, const char *good, const char *bad,
                       const char *const *paths, struct error *error)
{
    struct name_set touching = {0};
    if (!list_ancestors(line, good, paths, &touching, error) ||
        !list_ancestors(line, bad, paths, &touching, error))
        return false;
    bool any = false;
    line->touch_paths = ARENA_NEW(line->arena, bool, line->count);
    /* On the way back to the fork, each step undoes the commit before it. */
    for (size_t i = 1; i < line->count; i++)
        any |= line->touch_paths[i] =
            name_set_find(&touching, line->hashes[i <= line->fork ? i - 1 : i]) != NAME_ABSENT;
    return any || FAIL(error, "no commit between %s and %s touches the paths given", good, bad);
}

bool line_find(struct commit_line *line, const char *good, const char *bad,
               const char *const *paths, struct error *error)
{
    struct name_set of_good = {0};
    struct name_set of_bad = {0};
    if (!list_ancestors(line, good, NULL, &of_good, error) ||
        !list_ancestors(line, bad, NULL, &of_bad, error))
        return false;
    size_t shared = NAME_ABSENT;
    while (line->fork < of_good.count &&
           (shared = name_set_find(&of_bad, of_good.names[line->fork])) == NAME_ABSENT)
        *ARENA_APPEND(line->arena, line->hashes, line->count) = of_good.names[line->fork++];
    line->shares_history = shared < of_bad.count;
    for (size_t i = line->shares_history ? shared + 1 : of_bad.count; i--;)
        *ARENA_APPEND(line->arena, line->hashes, line->count) = of_bad.names[i];
    if (line->count < 2)
        return FAIL(error, "%s and %s are the same commit", good, bad);
    return !paths || mark_paths(line, good, bad, paths, error);
}

static const char *describe(const struct commit_line *line, const char *hash, const char *format)
{
    struct error ignored;
    const char *text =
        git_output(line->arena, line->repository,
                   WORDS("log", "-1", "--no-show-signature", format, hash), &ignored);
    return text ? text : "";
}

struct culprit_words line_describe(const struct commit_line *line, const struct culprit *culprit,
                                   bool is_first)
{
    struct arena *arena = line->arena;
    const struct commit_span span = culprit->span;
    const char *older = line->hashes[span.older];
    const char *newer = line->hashes[span.newer];
    const char *which = is_first ? "the first" : "another";
    struct culprit_words words = {0};
    if (culprit->kind == CULPRIT_HIDDEN) {
        words.sentence = arena_format(
            arena, "%s..%s holds %s slow commit; the %zu between them cannot be tested", older,
            newer, which, span.newer - span.older - 1);
    } else if (culprit->kind == CULPRIT_SPREAD) {
        words.sentence = arena_format(
            arena, "%s..%s is slower, but neither half of it is by itself", older, newer);
    } else if (span.newer == line->fork && !line->shares_history) {
        words.sentence = arena_format(
            arena, "%s..%s is slower, and the clone has no ancestor of either", older, newer);
    } else {
        const bool is_undone = span.newer <= line->fork;
        const char *commit = is_undone ? older : newer;
        const char *subject = describe(line, commit, "--format=%s");
        words.names_commit = true;
        words.sentence =
            is_undone ? arena_format(arena, "%s is a faster commit that only the good side has: %s",
                                     commit, subject)
                      : arena_format(arena, "%s is %s slow commit: %s", commit, which, subject);
        if (strchr(describe(line, commit, "--format=%P"), ' '))
            words.advice =
                arena_format(arena, "It is a merge. To look inside it, bisect %.12s^%d %.12s^%d.",
                             commit, is_undone ? 2 : 1, commit, is_undone ? 1 : 2);
    }
    return words;
}

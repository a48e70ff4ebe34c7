#include "harness/driver/bisect/line.h"

#include "harness/driver/project/git.h"
#include "results/text/escape.h"

#include <string.h>

static bool resolve(const struct commit_line *line, const char *name, const char **hash,
                    struct error *error)
{
    return revision_resolve(line->arena, line->repository, name, hash, error) &&
           (*hash || FAIL(error, "%s is no git revision", name));
}

bool line_find(struct commit_line *line, const char *good, const char *bad,
               const char *const *paths, struct error *error)
{
    struct arena *arena = line->arena;
    const char *first = NULL;
    const char *last = NULL;
    if (!resolve(line, good, &first, error) || !resolve(line, bad, &last, error))
        return false;
    if (!strcmp(first, last) ||
        !git_output(arena, line->repository, WORDS("merge-base", "--is-ancestor", first, last),
                    error))
        return FAIL(error, "%s is no ancestor of %s; name the older commit first", good, bad);
    char *listed = git_output(arena, line->repository,
                              words_join(arena,
                                         WORDS("rev-list", "--first-parent", "--reverse",
                                               arena_format(arena, "%s..%s", first, last), "--"),
                                         paths),
                              error);
    if (!listed)
        return false;
    if (!*listed)
        return FAIL(error, "no commit after %s up to %s touches the paths given", good, bad);
    line->is_limited = paths;
    *ARENA_APPEND(arena, line->hashes, line->count) = first;
    while (listed)
        *ARENA_APPEND(arena, line->hashes, line->count) = strsep(&listed, "\n");
    if (strcmp(line->hashes[line->count - 1], last) != 0)
        *ARENA_APPEND(arena, line->hashes, line->count) = last;
    return true;
}

static const char *describe(const struct commit_line *line, const char *hash, const char *format)
{
    struct error ignored;
    const char *text =
        git_output(line->arena, line->repository,
                   WORDS("log", "-1", "--no-show-signature", format, hash), &ignored);
    return escape_terminal(line->arena, text ? text : "");
}

void line_print_culprit(const struct commit_line *line, const struct culprit *culprit,
                        bool is_first, FILE *stream)
{
    const char *older = line->hashes[culprit->older];
    const char *newer = line->hashes[culprit->newer];
    const char *which = is_first ? "the first" : "another";
    if (culprit->kind == CULPRIT_HIDDEN) {
        fprintf(stream, "%s..%s holds %s slow commit; the %zu between them cannot be tested\n",
                older, newer, which, culprit->newer - culprit->older - 1);
        return;
    }
    if (culprit->kind == CULPRIT_SPREAD) {
        fprintf(stream, "%s..%s is slower, but neither half of it is by itself\n", older, newer);
        return;
    }
    const char *parents = describe(line, newer, "--format=%P");
    fprintf(stream, "%s is %s slow commit: %s\n", newer, which,
            describe(line, newer, "--format=%s"));
    if (line->is_limited && strncmp(parents, older, strlen(older)) != 0)
        fprintf(stream, "Commits after %.12s that touch none of the paths were not tested.\n",
                older);
    if (strchr(parents, ' '))
        fprintf(stream,
                "It is a merge. To look inside it, bisect from its merge base to %.12s^2.\n",
                newer);
}

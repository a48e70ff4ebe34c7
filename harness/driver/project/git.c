#include "harness/driver/project/git.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *git_output(struct arena *arena, const char *repository, const char *const *words,
                 struct error *error)
{
    /* Git sets these for hooks. They would point commands in our worktrees at the user's. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    const char *const *git = WORDS("env", "LC_ALL=C", "git", "--no-optional-locks", "-c",
                                   "core.hooksPath=/dev/null", "-C", repository ? repository : ".");
    char *output = tool_output(arena, words_join(arena, git, words), error);
    if (!output && !strncmp(error->text, "env", strlen("env")))
        memcpy(error->text, "git", strlen("git"));
    return output;
}

bool revision_resolve(struct arena *arena, const char *repository, const char *name,
                      const char **commit, struct error *error)
{
    struct error cause;
    *commit = NULL;
    if (git_output(arena, repository, WORDS("rev-parse", "--git-dir"), &cause))
        *commit = git_output(arena, repository,
                             WORDS("rev-parse", "--verify", "--end-of-options",
                                   arena_format(arena, "%s^{commit}", name)),
                             &cause);
    else if (repository || !strstr(cause.text, "not a git repository"))
        return FAIL(error, "%s", cause.text);
    return true;
}

static bool says_something(const char *repository, const char *const *words)
{
    struct arena arena = {0};
    struct error ignored;
    const char *output = git_output(&arena, repository, words, &ignored);
    bool said = output && *output;
    arena_free(&arena);
    return said;
}

bool git_has_changes(const char *repository)
{
    return says_something(repository, WORDS("status", "--porcelain", "--untracked-files=no"));
}

bool revision_lacks_changes(const char *commit)
{
    struct arena arena = {0};
    struct error ignored;
    const char *head = NULL;
    bool is_head =
        revision_resolve(&arena, NULL, "HEAD", &head, &ignored) && head && !strcmp(head, commit);
    arena_free(&arena);
    return is_head && git_has_changes(NULL);
}

bool file_differs_from(const char *commit, const char *path)
{
    return says_something(NULL, WORDS("diff", "--name-only", commit, "--", path));
}

bool git_is_bisecting(void)
{
    struct arena arena = {0};
    struct error ignored;
    const char *path =
        git_output(&arena, NULL, WORDS("rev-parse", "--git-path", "BISECT_START"), &ignored);
    bool bisecting = path && access(path, F_OK) == 0;
    arena_free(&arena);
    return bisecting;
}

struct commit_place commit_place(struct arena *arena, const char *name)
{
    enum { LONGEST_BUILD_NUMBER = 10 };
    struct commit_place place = {0};
    struct error ignored;
    /* A build's number could be taken for the start of a hash. */
    if (!name[strspn(name, "0123456789")] && strlen(name) <= LONGEST_BUILD_NUMBER)
        return place;
    if (!revision_resolve(arena, NULL, name, &place.hash, &ignored) || !place.hash)
        return place;
    place.is_tag = git_output(
        arena, NULL, WORDS("show-ref", "--verify", arena_format(arena, "refs/tags/%s", name)),
        &ignored);
    const char *shallow =
        git_output(arena, NULL, WORDS("rev-parse", "--is-shallow-repository"), &ignored);
    const char *count = git_output(arena, NULL, WORDS("rev-list", "--count", place.hash), &ignored);
    place.ancestors = count && shallow && !strcmp(shallow, "false") ? strtol(count, NULL, 10) : 0;
    return place;
}

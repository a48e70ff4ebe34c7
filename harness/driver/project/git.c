#include "harness/driver/project/git.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *git_output_with(struct arena *arena, const char *repository, const char *const *variables,
                      const char *const *words, struct error *error)
{
    /* Git sets these for hooks. They would point commands in our checkouts at the user's. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");
    const char *const *git = WORDS("git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null",
                                   "-C", repository ? repository : ".");
    return tool_output_with(arena, words_join(arena, WORDS("LC_ALL=C"), variables),
                            words_join(arena, git, words), error);
}

char *git_output(struct arena *arena, const char *repository, const char *const *words,
                 struct error *error)
{
    return git_output_with(arena, repository, NULL, words, error);
}

const char *git_path(struct arena *arena, const char *repository, const char *option,
                     struct error *error)
{
    return git_output(arena, repository, WORDS("rev-parse", "--path-format=absolute", option),
                      error);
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

bool git_has_changes(const char *repository)
{
    struct arena arena = {0};
    struct error ignored;
    const char *output = git_output(
        &arena, repository, WORDS("status", "--porcelain", "--untracked-files=no"), &ignored);
    const bool has_changes = output && *output;
    arena_free(&arena);
    return has_changes;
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

#include "harness/driver/project/checkout.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/project/files.h"
#include "harness/driver/project/git.h"
#include "results/support/output.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

/* A checkout under way. Its .git holds `files`, the index of the files as they were written, and
 * `done`, which names them once they are all there. */
struct update {
    struct arena *arena;
    const struct checkout *checkout;
    const char *git_folder, *common_folder;
    const char *const *variables; /* for git to find the objects of `tree` */
    const char *tree;
    struct error *error;
};

static const char *own_file(const struct update *update, const char *name)
{
    return path_in(update->arena, update->git_folder, name);
}

/* Runs git with an index of ours, which must not become sparse, split or watched like the user's.
 */
static char *git_with_index(const struct update *update, const char *folder, const char *index,
                            const char *const *words)
{
    struct arena *arena = update->arena;
    unlink(arena_format(arena, "%s.lock", own_file(update, index)));
    const char *variable = arena_format(arena, "GIT_INDEX_FILE=%s", own_file(update, index));
    return git_output_with(
        arena, folder, words_join(arena, WORDS(variable), update->variables),
        words_join(arena, WORDS("-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"),
                   words),
        update->error);
}

/* With -z, git ends each entry with a NUL. */
static char *next_entry(char *entry)
{
    return entry + strlen(entry) + 1;
}

/* Makes a tree of the user's files as `git add -A` would, but with an index and a store of objects
 * that are ours. Build folders are left out even where nothing ignores them. */
static const char *snapshot(struct update *update)
{
    struct arena *arena = update->arena;
    const char *root = update->checkout->repository;
    const char *objects = own_file(update, "snapshot/objects");
    const char *user_folder = git_path(arena, root, "--git-dir", update->error);
    if (!user_folder || !file_remove(own_file(update, "snapshot"), update->error) ||
        !file_write(path_in(arena, objects, "info/alternates"),
                    arena_format(arena, "%s/objects\n", update->common_folder), update->error))
        return NULL;
    update->variables =
        words_join(arena, WORDS(arena_format(arena, "GIT_OBJECT_DIRECTORY=%s", objects)), NULL);

    /* Git replaces an index and never writes into one, so a link serves as a copy. */
    const char *index = "snapshot/index";
    if (link(path_in(arena, user_folder, "index"), own_file(update, index)) != 0 &&
        !git_with_index(update, root, index, WORDS("read-tree", "HEAD")))
        return NULL;
    char *cache =
        git_with_index(update, root, index,
                       WORDS("ls-files", "-z", "-o", "--exclude-standard", "*/CMakeCache.txt"));
    const char *const *add = words_join(arena, WORDS("add", "-A", "--", "."), NULL);
    for (; cache && *cache; cache = next_entry(cache))
        add = words_join(
            arena, add,
            WORDS(arena_format(arena, ":(exclude,literal)%s", dirname(arena_text(arena, cache)))));
    return cache && git_with_index(update, root, index, add)
               ? git_with_index(update, root, index, WORDS("write-tree"))
               : NULL;
}

/* HEAD and commondir are all that git needs to take a folder for a worktree of the repository. */
static bool write_files(const struct update *update)
{
    const struct checkout *checkout = update->checkout;
    struct arena *arena = update->arena;
    return file_remove(own_file(update, "done"), update->error) &&
           file_write(own_file(update, "commondir"),
                      arena_format(arena, "%s\n", update->common_folder), update->error) &&
           file_write(own_file(update, "HEAD"), arena_format(arena, "%s\n", checkout->commit),
                      update->error) &&
           git_with_index(update, checkout->folder, "files",
                          WORDS("-c", "core.sparseCheckout=false", "read-tree", "-u", "--reset",
                                "--no-recurse-submodules", update->tree)) &&
           git_with_index(update, checkout->folder, "index",
                          WORDS("-c", "core.sparseCheckout=false", "reset", "-q"));
}

/* The user's own clone of a submodule, if it has the commit. It may have commits that were never
 * pushed, and it needs neither the network nor credentials. */
static const char *local_submodule(const struct update *update, const char *path,
                                   const char *commit)
{
    struct arena *arena = update->arena;
    const char *checked_out = path_in(arena, update->checkout->repository, path);
    const char *stored = arena_format(arena, "%s/modules/%s", update->common_folder, path);
    const char *clone = folder_holds(arena, checked_out, ".git") ? checked_out
                        : folder_holds(arena, stored, "HEAD")    ? stored
                                                                 : NULL;
    struct error ignored;
    return clone && git_output(arena, clone, WORDS("cat-file", "-e", commit), &ignored) ? clone
                                                                                        : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): submodules nest.
static bool update_submodule(const struct update *update, const char *path, const char *commit,
                             bool is_current, struct checkout_state *state)
{
    struct arena *arena = update->arena;
    const struct checkout *parent = update->checkout;
    const char *clone = local_submodule(update, path, commit);
    if (clone) {
        const struct checkout submodule = {
            clone, commit, parent->of_working_tree && folder_holds(arena, clone, ".git"),
            path_in(arena, parent->folder, path)};
        return checkout_update(arena, &submodule, state, update->error);
    }
    /* Making it active here spares the user's configuration what --init would write there. */
    return is_current || !folder_holds(arena, parent->folder, ".gitmodules") ||
           git_output(
               arena, parent->folder,
               WORDS("-c", "submodule.active=.", "submodule", "update", "--recursive", "--", path),
               update->error);
}

/* An entry is "MODE TYPE OBJECT", a tab, and the path. */
static void add_to_state(const struct update *update, const char *entry, const char *path,
                         struct checkout_state *state)
{
    const bool is_code = is_source_file(path) || is_header_file(path);
    if (is_code)
        *ARENA_APPEND(update->arena, state->sources, state->source_count) = (struct source_file){
            path_in(update->arena, update->checkout->folder, path), hash_text(0, entry)};
    if (is_header_file(path))
        state->headers = hash_text(state->headers, entry);
    if (!is_documentation(path))
        state->layout = hash_text(state->layout, is_code ? path : entry);
}

// NOLINTNEXTLINE(misc-no-recursion): submodules nest.
bool checkout_update(struct arena *arena, const struct checkout *checkout,
                     struct checkout_state *state, struct error *error)
{
    const char *repository = checkout->repository;
    struct update update = {.arena = arena,
                            .checkout = checkout,
                            .git_folder = path_in(arena, checkout->folder, ".git"),
                            .common_folder = git_path(arena, repository, "--git-common-dir", error),
                            .error = error};
    const char *committed =
        git_output(arena, repository,
                   WORDS("rev-parse", arena_format(arena, "%s^{tree}", checkout->commit)), error);
    /* Where git made the folder, its .git is a file. */
    unlink(update.git_folder);
    if (!update.common_folder || !committed || !make_folders(update.git_folder, error))
        return false;
    update.tree = checkout->of_working_tree ? snapshot(&update) : committed;
    if (!update.tree)
        return false;
    /* An unchanged submodule is covered by its parent's tree. Adding it would make the hash depend
     * on whether the user has a clone of it. */
    if (!state->all || strcmp(update.tree, committed) != 0)
        state->all = hash_text(state->all, update.tree);
    state->uncommitted |= strcmp(update.tree, committed) != 0;

    const char *done =
        arena_format(arena, "%s %s %s\n", checkout->commit, update.tree, update.common_folder);
    const char *before = file_text(arena, own_file(&update, "done"));
    const bool is_current = before && !strcmp(before, done);
    if (!is_current && !write_files(&update))
        return false;
    char *entry = git_output_with(arena, repository, update.variables,
                                  WORDS("ls-tree", "-r", "-z", update.tree), error);
    for (; entry && *entry; entry = next_entry(entry)) {
        static const char submodule[] = "160000 commit ";
        const char *path = strchr(entry, '\t') + 1;
        const char *object = entry + strlen(submodule);
        add_to_state(&update, entry, path, state);
        if (!strncmp(entry, submodule, strlen(submodule)) &&
            !update_submodule(&update, path, arena_text_n(arena, object, strcspn(object, "\t")),
                              is_current, state))
            return FAIL_WITHIN(error, "the submodule %s", path);
    }
    return entry && (is_current || file_write(own_file(&update, "done"), done, error));
}

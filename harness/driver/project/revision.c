#include "harness/driver/project/revision.h"

#include "harness/driver/plan/fingerprint.h"
#include "harness/driver/project/process.h"
#include "harness/driver/project/targets.h"
#include "results/support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct checkout {
    struct arena *arena;
    const char *commit;
    const char *home;   /* holds the worktree and its builds */
    const char *source; /* the worktree */
};

static const char *resolve(struct arena *arena, const char *revision, struct error *error)
{
    const char *commit = arena_format(arena, "%s^{commit}", revision);
    return process_output(arena, WORDS("git", "rev-parse", "--verify", "--end-of-options", commit),
                          error);
}

bool revision_exists(const char *revision)
{
    struct arena arena = {0};
    struct error ignored;
    bool exists = resolve(&arena, revision, &ignored) != NULL;
    arena_free(&arena);
    return exists;
}

static bool holds(struct arena *arena, const char *folder, const char *file)
{
    return access(arena_format(arena, "%s/%s", folder, file), F_OK) == 0;
}

/* A folder counts as made only once it is marked, so one left by a stopped run is made afresh. */
static bool is_marked(struct arena *arena, const char *folder)
{
    return access(folder, F_OK) == 0 && access(arena_format(arena, "%s.done", folder), F_OK) == 0;
}

static bool clear(struct arena *arena, const char *folder, struct error *error)
{
    return process_run(WORDS("rm", "-rf", arena_format(arena, "%s.done", folder), folder), error);
}

static bool mark(struct arena *arena, const char *folder, struct error *error)
{
    struct output output;
    return output_open(&output, arena_format(arena, "%s.done", folder), error) &&
           output_commit(&output, error);
}

static bool check_out(const struct checkout *checkout, struct error *error)
{
    struct arena *arena = checkout->arena;
    const char *source = checkout->source;
    if (is_marked(arena, source))
        return true;
    /* --force twice takes over the record of a worktree that was deleted or half made. */
    return clear(arena, source, error) &&
           process_run(WORDS("git", "-c", "core.hooksPath=/dev/null", "worktree", "add", "--force",
                             "--force", "--detach", source, checkout->commit),
                       error) &&
           (!holds(arena, source, ".gitmodules") ||
            process_run(WORDS("git", "-C", source, "submodule", "update", "--init", "--recursive"),
                        error)) &&
           mark(arena, source, error);
}

/* The outermost folder with build files on the way from the root to the working directory. */
static const char *find_project(const struct checkout *checkout, struct error *error)
{
    struct arena *arena = checkout->arena;
    char *way = process_output(arena, WORDS("git", "rev-parse", "--show-prefix"), error);
    if (!way)
        return NULL;
    const char *folder = checkout->source;
    while (!holds(arena, folder, "meson.build") && !holds(arena, folder, "CMakeLists.txt")) {
        const char *step = strsep(&way, "/");
        if (!step) {
            error_set(error, "it has no meson.build or CMakeLists.txt here or above; with another "
                             "build system, build both sides and name the two folders");
            return NULL;
        }
        folder = arena_format(arena, "%s/%s", folder, step);
    }
    return folder;
}

/* Whatever configuring reads gets its own folder, or a cached build would ignore the change. */
static const char *name_build_folder(const struct checkout *checkout, const char *project,
                                     const char *const *options)
{
    static const char *const variables[] = {
        "CC",      "CXX",       "CFLAGS",    "CXXFLAGS",        "CPPFLAGS",         "LDFLAGS",
        "CUDACXX", "CUDAFLAGS", "CUDAARCHS", "PKG_CONFIG_PATH", "CMAKE_PREFIX_PATH"};
    uint64_t hash = fingerprint_text(0, project);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        hash = fingerprint_text(hash, value ? value : "");
    }
    for (; options && *options; options++)
        hash = fingerprint_text(hash, *options);
    return arena_format(checkout->arena, "%s/build-%s", checkout->home,
                        fingerprint_digits(checkout->arena, hash));
}

static bool configure(struct arena *arena, const char *project, const char *folder,
                      const char *const *options, struct error *error)
{
    if (is_marked(arena, folder))
        return true;
    const char *const *meson = WORDS("meson", "setup", folder, project);
    const char *const *cmake =
        WORDS("cmake", "-G", "Ninja", "-S", project, "-B", folder, "-DCMAKE_BUILD_TYPE=Release");
    const char *const *command = holds(arena, project, "meson.build") ? meson : cmake;
    return clear(arena, folder, error) && process_run(words_join(arena, command, options), error) &&
           mark(arena, folder, error);
}

static bool build(const struct checkout *checkout, const struct selection *selection,
                  const char *const *options, const char **folder, struct error *error)
{
    struct arena *arena = checkout->arena;
    const char *project = check_out(checkout, error) ? find_project(checkout, error) : NULL;
    if (!project)
        return false;
    struct benchmark_targets targets;
    *folder = name_build_folder(checkout, project, options);
    /* A -b may match on the other side alone, where a benchmark was added or removed. */
    return configure(arena, project, *folder, options, error) &&
           targets_find(arena, *folder, selection, false, &targets, error) &&
           targets_build(arena, *folder, &targets, error);
}

static bool locate(struct checkout *checkout, const char *revision, struct error *error)
{
    struct arena *arena = checkout->arena;
    checkout->commit = resolve(arena, revision, error);
    if (!checkout->commit)
        return false;
    const char *repository = process_output(
        arena, WORDS("git", "rev-parse", "--path-format=absolute", "--git-common-dir"), error);
    if (!repository)
        return false;
    checkout->home = arena_format(arena, "%s/warpmark/%s", repository, checkout->commit);
    checkout->source = arena_format(arena, "%s/source", checkout->home);
    return make_folders(checkout->home, error);
}

bool revision_build(struct arena *arena, const char *revision, const struct selection *selection,
                    const char *const *configure_options, const char **build_folder,
                    struct error *error)
{
    /* Git sets these for hooks. They would point commands in our worktree at the user's. */
    unsetenv("GIT_DIR");
    unsetenv("GIT_WORK_TREE");
    unsetenv("GIT_INDEX_FILE");

    struct checkout checkout = {.arena = arena};
    if (!locate(&checkout, revision, error))
        return FAIL_WITHIN(error, "revision %s", revision);
    /* Shards on a cluster build at once, and NFS locks only files that are open for writing. */
    int lock =
        open(arena_format(arena, "%s/lock", checkout.home), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool built = lock >= 0 && flock(lock, LOCK_EX) == 0
                     ? build(&checkout, selection, configure_options, build_folder, error)
                     : FAIL(error, "cannot lock %s: %s", checkout.home, strerror(errno));
    if (lock >= 0)
        close(lock);
    return built || FAIL_WITHIN(error, "revision %s", revision);
}

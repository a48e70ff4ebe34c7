#include "harness/driver/project/revision.h"

#include "harness/driver/code/fingerprint.h"
#include "harness/driver/process/child.h"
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
    const struct build_recipe *recipe;
    struct revision *revision;
    const char *source; /* the worktree */
};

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
    return (remove_tree(arena_format(arena, "%s.done", folder)) && remove_tree(folder)) ||
           FAIL(error, "cannot remove %s: %s", folder, strerror(errno));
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
    /* --force twice takes over the record of a worktree that was deleted or half made. A sparse
     * checkout's patterns would be copied. */
    return clear(arena, source, error) &&
           git_output(arena, checkout->recipe->dependency,
                      WORDS("-c", "core.sparseCheckout=false", "worktree", "add", "--force",
                            "--force", "--detach", source, checkout->revision->commit),
                      error) &&
           (!holds(arena, source, ".gitmodules") ||
            git_output(arena, source, WORDS("submodule", "update", "--init", "--recursive"),
                       error)) &&
           mark(arena, source, error);
}

/* The outermost folder with build files on the way from the root to the working directory. */
static const char *find_project(const struct checkout *checkout, struct error *error)
{
    struct arena *arena = checkout->arena;
    char here[PATH_MAX];
    const bool is_fixed = checkout->recipe->dependency;
    const char *folder =
        is_fixed && getcwd(here, sizeof here) ? arena_text(arena, here) : checkout->source;
    char *way =
        is_fixed ? NULL : git_output(arena, NULL, WORDS("rev-parse", "--show-prefix"), error);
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

/* Whatever configuring reads gets its own folder, or a cached build would ignore the change. The
 * name is the same for every commit, so that a compiler cache finds equal commands. */
static const char *name_build_folder(const struct checkout *checkout, const char *project)
{
    static const char *const variables[] = {"CC",
                                            "CXX",
                                            "CFLAGS",
                                            "CXXFLAGS",
                                            "CPPFLAGS",
                                            "LDFLAGS",
                                            "CPATH",
                                            "CUDACXX",
                                            "CUDAFLAGS",
                                            "CUDAARCHS",
                                            "CUDAHOSTCXX",
                                            "NVCC_CCBIN",
                                            "NVCC_APPEND_FLAGS",
                                            "NVCC_PREPEND_FLAGS",
                                            "PKG_CONFIG_PATH",
                                            "CMAKE_PREFIX_PATH"};
    static const char compilers[] =
        "for tool in ${CC:-cc gcc} ${CXX:-c++ g++} ${CUDACXX:-nvcc} $CUDAHOSTCXX $NVCC_CCBIN; do "
        "path=$(command -v -- \"$tool\") && stat -L -c '%n %s %Y' \"$path\" && \"$path\" "
        "--version; done; true";
    struct arena *arena = checkout->arena;
    struct error ignored;
    const char *toolchain = tool_output(arena, WORDS("sh", "-c", compilers), &ignored);
    uint64_t hash = fingerprint_text(0, toolchain ? toolchain : "");
    hash = fingerprint_text(
        hash, project + (checkout->recipe->dependency ? 0 : strlen(checkout->source)));
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        hash = fingerprint_text(hash, value ? value : "");
    }
    for (const char *const *option = checkout->recipe->configure_options; option && *option;
         option++)
        hash = fingerprint_text(hash, *option);
    return arena_format(arena, "%s/build-%s", checkout->revision->home,
                        fingerprint_digits(arena, hash));
}

static bool configure(const struct checkout *checkout, const char *project, struct error *error)
{
    struct arena *arena = checkout->arena;
    const char *folder = checkout->revision->folder;
    if (is_marked(arena, folder))
        return true;
    const char *const *meson = WORDS("meson", "setup", folder, project);
    const char *const *cmake =
        WORDS("cmake", "-G", "Ninja", "-S", project, "-B", folder, "-DCMAKE_BUILD_TYPE=Release");
    const char *const *command = holds(arena, project, "meson.build") ? meson : cmake;
    for (const char *const *option = checkout->recipe->configure_options; option && *option;
         option++) {
        const char *place =
            checkout->recipe->dependency ? strstr(*option, CHECKOUT_PLACEHOLDER) : NULL;
        command = words_join(
            arena, command,
            WORDS(place ? arena_format(arena, "%.*s%s%s", (int)(place - *option), *option,
                                       checkout->source, place + strlen(CHECKOUT_PLACEHOLDER))
                        : *option));
    }
    return clear(arena, folder, error) && tool_run(command, error) && mark(arena, folder, error);
}

static bool build(const struct checkout *checkout, struct error *error)
{
    struct arena *arena = checkout->arena;
    struct revision *revision = checkout->revision;
    if (!check_out(checkout, error))
        return false;
    /* With these, compiler caches see paths within the commit's folder as the same for all commits.
     */
    setenv("CCACHE_BASEDIR", revision->home, 1);
    setenv("CCACHE_NOHASHDIR", "1", 1);
    setenv("SCCACHE_BASEDIRS", revision->home, 1);
    struct benchmark_targets targets;
    const char *project = find_project(checkout, error);
    revision->folder = project ? name_build_folder(checkout, project) : NULL;
    /* A -b may match on the other side alone, where a benchmark was added or removed. */
    bool built = project && configure(checkout, project, error) &&
                 targets_find(arena, revision->folder, checkout->recipe->selection, false, &targets,
                              error) &&
                 targets_build(arena, revision->folder, &targets, error);
    revision->is_broken = !built && !interrupted();
    return built;
}

bool revision_make(struct arena *arena, const char *commit, const struct build_recipe *recipe,
                   struct revision *revision, struct error *error)
{
    *revision = (struct revision){.commit = commit, .hold = -1};
    if (!cache_open(arena, recipe->dependency, &revision->cache, error))
        return false;
    revision->home = arena_format(arena, "%s/%s", revision->cache.folder, commit);
    revision->hold = cache_hold(revision->home, error);
    if (revision->hold < 0)
        return false;

    /* Shards on a cluster build at once. */
    const struct checkout checkout = {arena, recipe, revision,
                                      arena_format(arena, "%s/source", revision->home)};
    int lock =
        open(arena_format(arena, "%s/lock", revision->home), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool built = lock >= 0 && flock(lock, LOCK_EX) == 0
                     ? build(&checkout, error)
                     : FAIL(error, "cannot lock %s: %s", revision->home, strerror(errno));
    if (lock >= 0)
        close(lock);
    return built;
}

void revision_release(struct revision *revision)
{
    if (!revision->home || revision->hold < 0)
        return;
    close(revision->hold);
    revision->hold = -1;
}

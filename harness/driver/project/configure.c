#include "harness/driver/project/configure.h"

#include "harness/driver/process/locations.h"
#include "harness/driver/project/files.h"
#include "harness/driver/project/git.h"
#include "harness/driver/project/layout.h"

#include <fnmatch.h>
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_PROJECT = 2 };

bool is_project(struct arena *arena, const char *folder)
{
    return folder_holds(arena, folder, "meson.build") ||
           folder_holds(arena, folder, "CMakeLists.txt");
}

/* The folders at this depth that hold a meson.build or a CMakeLists.txt. */
static struct name_set projects_at(struct arena *arena, const struct name_set *files, int depth)
{
    struct name_set projects = {0};
    for (size_t i = 0; i < files->count; i++) {
        int slashes = 0;
        for (const char *letter = files->names[i]; *letter; letter++)
            slashes += *letter == '/';
        if (slashes == depth &&
            matches_any(files->names[i], WORDS("*/meson.build", "*/CMakeLists.txt")))
            name_set_add(arena, &projects, dirname(arena_text(arena, files->names[i])));
    }
    return projects;
}

static struct name_set with_benchmarks(struct arena *arena, const char *folder,
                                       const struct name_set *projects)
{
    struct name_set found = {0};
    struct error ignored;
    for (size_t i = 0; i < projects->count; i++)
        if (git_output(arena, path_in(arena, folder, projects->names[i]),
                       WORDS("grep", "--untracked", "-qi", "bench", "--", "*meson.build",
                             "*CMakeLists.txt"),
                       &ignored))
            name_set_add(arena, &found, projects->names[i]);
    return found;
}

bool project_find(struct arena *arena, const char *checkout, const char *prefix,
                  const char **project, struct error *error)
{
    const char *folder = checkout;
    char *way = arena_text(arena, prefix);
    for (const char *step; !is_project(arena, folder) && (step = strsep(&way, "/")) && *step;)
        folder = path_in(arena, folder, step);
    *project = is_project(arena, folder) ? folder : NULL;

    const char *const starts[] = {folder, checkout};
    for (size_t i = 0; i < COUNT_OF(starts) && !*project; i++) {
        struct name_set files = {0};
        list_files(arena, starts[i], &files);
        for (int depth = 1; depth <= DEEPEST_PROJECT && !*project; depth++) {
            const struct name_set all = projects_at(arena, &files, depth);
            const struct name_set likely =
                all.count > 1 ? with_benchmarks(arena, starts[i], &all) : all;
            if (all.count > 1 && likely.count != 1)
                return FAIL(error, "there are projects in %s; start warpmark in the one to build",
                            name_set_list(arena, &all));
            *project = likely.count ? path_in(arena, starts[i], likely.names[0]) : NULL;
        }
    }
    return true;
}

/* In a build of warpmark itself, this folder holds the front end too. */
static const char *beside_worker(struct arena *arena, const char *path)
{
    return real_path(arena,
                     path_in(arena, dirname(arena_text(arena, worker_library_path(arena))), path));
}

const char *front_end_folder(struct arena *arena)
{
    const char *built = beside_worker(arena, "nvbench");
    return built ? built : beside_worker(arena, DATA_FROM_MODULES "/warpmark/nvbench");
}

void offer_own_packages(struct arena *arena)
{
    const char *const folders[] = {beside_worker(arena, "../pkgconfig"),
                                   beside_worker(arena, DATA_FROM_MODULES "/pkgconfig")};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path = getenv("PKG_CONFIG_PATH");
        if (folders[i] && !(path && strstr(path, folders[i])))
            setenv("PKG_CONFIG_PATH",
                   path ? arena_format(arena, "%s:%s", path, folders[i]) : folders[i], 1);
    }
}

static bool any_option_is(const char *const *options, const char *const *patterns)
{
    for (; options && *options; options++)
        for (const char *const *pattern = patterns; *pattern; pattern++)
            if (!fnmatch(*pattern, *options, FNM_CASEFOLD))
                return true;
    return false;
}

static bool options_choose_nvbench(struct arena *arena, const char *const *options)
{
    bool chosen = any_option_is(options, WORDS("*nvbench_DIR[:=]*", "*nvbench_ROOT[:=]*",
                                               "*nvbench_SOURCE[:=]*", "*SOURCE_DIR_NVBENCH[:=]*"));
    for (; options && *options && !chosen; options++) {
        if (fnmatch("*CMAKE_PREFIX_PATH*=*", *options, 0) != 0)
            continue;
        char *prefixes = arena_text(arena, strchr(*options, '=') + 1);
        for (const char *prefix; !chosen && (prefix = strsep(&prefixes, ";"));) {
            glob_t found;
            chosen = !glob(path_in(arena, prefix, "lib*/cmake/nvbench"), 0, NULL, &found);
            globfree(&found);
        }
    }
    return chosen;
}

/* The user's options come later, and CMake takes the last value that it is given. */
static const char *const *cmake_command(struct arena *arena, const char *project,
                                        const char *folder, const char *const *options)
{
    const char *const *command =
        words_join(arena,
                   WORDS("cmake", "-G", "Ninja", "-S", project, "-B", folder,
                         "--no-warn-unused-cli", "-DCMAKE_BUILD_TYPE=Release"),
                   NULL);
    const char *package = beside_worker(arena, DATA_FROM_MODULES "/cmake/warpmark");
    if (package)
        command =
            words_join(arena, command, WORDS(arena_format(arena, "-Dwarpmark_DIR=%s", package)));
    const char *front = front_end_folder(arena);
    if (!front || options_choose_nvbench(arena, options))
        return command;
    const bool is_taken = any_option_is(options, WORDS("*CMAKE_PROJECT_INCLUDE[:=]*"));
    return words_join(arena, command,
                      WORDS(arena_format(arena, "-DCMAKE_PROJECT_INCLUDE%s=%s/use.cmake",
                                         is_taken ? "_BEFORE" : "", front)));
}

/* Meson refuses an option that is given in both of its spellings. */
static const char *const *meson_command(struct arena *arena, const char *project,
                                        const char *folder, const char *const *options)
{
    const bool has_type = any_option_is(options, WORDS("--buildtype*", "-Dbuildtype=*"));
    return words_join(arena, WORDS("meson", "setup", folder, project),
                      has_type ? NULL : WORDS("-Dbuildtype=release"));
}

bool project_configure(struct arena *arena, const char *project, const char *folder,
                       const char *const *options, const struct tool_progress *shown,
                       struct error *error)
{
    const char *const *command = (folder_holds(arena, project, "meson.build")
                                      ? meson_command
                                      : cmake_command)(arena, project, folder, options);
    return file_remove(path_in(arena, folder, "CMakeCache.txt"), error) &&
           file_remove(path_in(arena, folder, "meson-private"), error) &&
           tool_run(arena, words_join(arena, command, options), shown, error);
}

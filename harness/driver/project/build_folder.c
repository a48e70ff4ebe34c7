#include "harness/driver/project/build_folder.h"

#include "harness/driver/project/ninja.h"
#include "results/json/cursor.h"

#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

static const char *cmake_value(struct arena *arena, const char *cache, const char *name)
{
    const char *line = strstr(cache, arena_format(arena, "\n%s:", name));
    const char *value = line ? strchr(line, '=') : NULL;
    return value ? arena_text_n(arena, value + 1, strcspn(value + 1, "\r\n")) : "";
}

static cJSON *meson_info(struct arena *arena, const char *folder, const char *name)
{
    return cJSON_Parse(
        file_text(arena, arena_format(arena, "%s/meson-info/%s.json", folder, name)));
}

/* Gives the path at which the folder was configured, or NULL. */
static const char *read_settings(struct arena *arena, struct build_folder *folder)
{
    const char *cache = file_text(arena, path_in(arena, folder->path, "CMakeCache.txt"));
    if (cache) {
        folder->type = cmake_value(arena, cache, "CMAKE_BUILD_TYPE");
        folder->source = cmake_value(arena, cache, "CMAKE_HOME_DIRECTORY");
        return cmake_value(arena, cache, "CMAKE_CACHEFILE_DIR");
    }
    cJSON *options = meson_info(arena, folder->path, "intro-buildoptions");
    for (const cJSON *option = options ? options->child : NULL; option; option = option->next)
        if (json_text(option, "name") && !strcmp(json_text(option, "name"), "buildtype"))
            folder->type = json_text_copy(arena, option, "value");
    cJSON_Delete(options);
    cJSON *info = meson_info(arena, folder->path, "meson-info");
    folder->source = json_text_copy(arena, json_member(info, "directories"), "source");
    const char *path = json_text_copy(arena, json_member(info, "directories"), "build");
    cJSON_Delete(info);
    return path;
}

struct build_folder build_folder_around(struct arena *arena, const char *place)
{
    const char *start = real_path(arena, place);
    start = start ? start : place;
    if (!folder_holds(arena, start, "."))
        start = dirname(arena_text(arena, start));
    for (const char *path = start; strlen(path) > 1; path = dirname(arena_text(arena, path))) {
        struct build_folder folder = {.path = path};
        const char *configured = read_settings(arena, &folder);
        if (!configured)
            continue;
        configured = real_path(arena, configured);
        const bool is_original = configured && !strcmp(configured, path) && folder.source;
        folder.source = is_original ? real_path(arena, folder.source) : NULL;
        return folder;
    }
    return (struct build_folder){.path = start};
}

static bool is_newer(const char *input, const char *output)
{
    struct stat in;
    struct stat out;
    return stat(input, &in) == 0 && stat(output, &out) == 0 &&
           (in.st_mtim.tv_sec != out.st_mtim.tv_sec ? in.st_mtim.tv_sec > out.st_mtim.tv_sec
                                                    : in.st_mtim.tv_nsec > out.st_mtim.tv_nsec);
}

/* A newer shared library needs no new link, and a stamp only records the commit. */
static const char *newer_input(struct arena *arena, const char *folder, const char *target)
{
    const struct name_set inputs = ninja_inputs(arena, folder, WORDS(target));
    for (size_t i = 0; i < inputs.count; i++)
        if (!matches_any(inputs.names[i],
                         WORDS("*.so", "*.so.[0-9]*", "*[-_]stamp.*", "*/cmake.verify_globs")) &&
            is_newer(inputs.names[i], path_in(arena, folder, target)))
            return inputs.names[i];
    return NULL;
}

/* A dry run always has steps to take, such as writing the stamp, so its explanations are read
 * instead. Ninja explains nothing for a step that depends on one of those, so the build files and
 * the final link are checked separately. Naming build.ninja by another path keeps Ninja from
 * stopping to regenerate it. */
static const char *changed_for_ninja(struct arena *arena, const char *folder,
                                     const char *const *programs)
{
    const struct name_set outputs = ninja_outputs(arena, folder);
    const char *changed = newer_input(arena, folder, "build.ninja");
    const char *const *targets = NULL;
    for (; *programs && !changed; programs++) {
        const char *target =
            path_is_within(*programs, folder) ? *programs + strlen(folder) + 1 : "";
        if (name_set_find(&outputs, target) == NAME_ABSENT)
            continue;
        targets = words_join(arena, targets, WORDS(target));
        changed = newer_input(arena, folder, target);
    }
    if (changed || !targets)
        return changed;
    struct error ignored;
    const char *const *dry_run = WORDS(
        "sh", "-c", "ninja -C \"$0\" -f /proc/self/cwd/build.ninja -n -d explain \"$@\" 2>&1; true",
        folder);
    for (const char *const *line =
             text_lines(arena, tool_output(arena, words_join(arena, dry_run, targets), &ignored));
         *line; line++) {
        static const char newer[] = " older than most recent input ";
        const char *input = strstr(*line, newer);
        if (input && strrchr(input, '(') && !matches_any(input, WORDS("*[-_]stamp.*"))) {
            input += strlen(newer);
            return path_in(arena, folder,
                           arena_text_n(arena, input, (size_t)(strrchr(input, '(') - 1 - input)));
        }
        if (matches_any(*line, WORDS("ninja explain: command line changed *")))
            return "a compiler's command";
    }
    return NULL;
}

/* Beside each object, CMake's Makefiles keep "OBJECT: INPUT..." in OBJECT.d. */
static const char *changed_for_make(struct arena *arena, const struct build_folder *folder)
{
    const char *build_file = path_in(arena, folder->source, "CMakeLists.txt");
    if (is_newer(build_file, path_in(arena, folder->path, "CMakeFiles/cmake.check_cache")))
        return build_file;
    struct name_set files = {0};
    list_files(arena, folder->path, &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = path_in(arena, folder->path, files.names[i]);
        if (!matches_any(path, WORDS("*.o.d")))
            continue;
        const char *object = arena_text_n(arena, path, strlen(path) - strlen(".d"));
        char *inputs = file_text(arena, path);
        for (const char *input; (input = strsep(&inputs, " \n"));)
            if (*input == '/' && is_newer(input, object))
                return input;
    }
    return NULL;
}

bool build_folder_is_current(struct arena *arena, const struct build_folder *folder,
                             const char *const *programs, struct error *error)
{
    if (!folder->source)
        return true;
    const bool is_ninja = folder_holds(arena, folder->path, "build.ninja");
    const char *changed = is_ninja ? changed_for_ninja(arena, folder->path, programs)
                                   : changed_for_make(arena, folder);
    if (!changed)
        return true;
    const char *real = real_path(arena, changed);
    return FAIL(error,
                "the build folder %s is out of date, as %s has changed since; build it again, "
                "or leave out the operands to have the working tree built",
                folder->path, real ? real : changed);
}

#include "harness/driver/project/targets.h"

#include "harness/driver/project/files.h"
#include "results/text/name_set.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct target_outputs {
    const char **paths, **executables;
    size_t count, executable_count;
};

/* Ninja prints "PATH: RULE" for everything that it can make. */
static bool list_outputs(struct arena *arena, const char *folder, struct target_outputs *outputs,
                         struct error *error)
{
    /* `ninja -t` does not regenerate build.ninja, so that is done first. */
    if (!tool_output(arena, WORDS("ninja", "-C", folder, "build.ninja"), error))
        return false;
    char *text = tool_output(arena, WORDS("ninja", "-C", folder, "-t", "targets", "all"), error);
    if (!text)
        return false;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        char *rule = strrchr(line, ':');
        if (rule && strcmp(rule, ": phony") != 0) {
            *rule = '\0';
            *ARENA_APPEND(arena, outputs->paths, outputs->count) = line;
            if (strstr(rule + 1, "_LINKER") &&
                !matches_any(basename(line), WORDS("*.so", "*.so.[0-9]*", "*.a", "*.o")))
                *ARENA_APPEND(arena, outputs->executables, outputs->executable_count) = line;
        }
    }
    return true;
}

/* For each executable, Ninja prints "FILE:" and then, indented, the files that it is made from. A
 * library that is given by -l is not among those, and shows only in the link command. */
static bool find_executables(struct arena *arena, const char *folder,
                             const char *const *executables, struct name_set *programs,
                             struct error *error)
{
    const char *const *tool = WORDS("ninja", "-C", folder, "-t");
    char *inputs = tool_output(
        arena, words_join(arena, tool, words_join(arena, WORDS("query"), executables)), error);
    char *links = tool_output(
        arena, words_join(arena, tool, words_join(arena, WORDS("commands", "-s"), executables)),
        error);
    if (!inputs || !links)
        return false;
    const char *executable = NULL;
    for (const char *line; (line = strsep(&inputs, "\n"));) {
        if (*line && *line != ' ')
            executable = arena_text_n(arena, line, strlen(line) - 1);
        else if (executable && matches_any(line, WORDS("*libwarpmark-nvbench*.a", "*libnvbench.*",
                                                       "*libbenchmark.*", "*libbenchmark_main.*")))
            name_set_add(arena, programs, executable);
    }
    for (const char *link; *executables && (link = strsep(&links, "\n")); executables++)
        if (matches_any(link, WORDS("* -lwarpmark-nvbench*", "* -lnvbench", "* -lnvbench *",
                                    "* -lbenchmark", "* -lbenchmark *")))
            name_set_add(arena, programs, *executables);
    return true;
}

/* Modules, and the executables that link NVBench, our front end or Google Benchmark. */
static bool find_programs(struct arena *arena, const char *folder, struct target_outputs *outputs,
                          struct name_set *programs, struct error *error)
{
    for (size_t i = 0; i < outputs->count; i++)
        if (!fnmatch("*.bench.*.so", basename(outputs->paths[i]), 0))
            name_set_add(arena, programs, outputs->paths[i]);
    *ARENA_APPEND(arena, outputs->executables, outputs->executable_count) = NULL;
    return !*outputs->executables ||
           find_executables(arena, folder, outputs->executables, programs, error);
}

/* Meson compiles into NAME.so.p/, CMake into NAME.dir/, and our nvcc rule into NAME.o. */
static void find_objects(struct arena *arena, const struct target_outputs *outputs,
                         struct benchmark_target *target)
{
    static const char *const forms[] = {"/%s.so.p/", "/%s.p/", "/%s.dir/", "/%s.o/"};
    for (size_t i = 0; i < outputs->count; i++) {
        const char *path = outputs->paths[i];
        if (fnmatch("*.o", path, 0) != 0 || !strstr(path, target->name))
            continue;
        const char *enclosed = arena_format(arena, "/%s/", path);
        for (size_t f = 0; f < COUNT_OF(forms); f++)
            if (strstr(enclosed, arena_format(arena, forms[f], target->name)))
                *ARENA_APPEND(arena, target->objects, target->object_count) = path;
    }
    *ARENA_APPEND(arena, target->objects, target->object_count) = NULL;
    target->object_count--;
}

static bool is_selected(const struct selection *selection, const char *const *program_patterns,
                        const char *name, bool *matched)
{
    bool selected = !selection->benchmark_count;
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (whole_name_matches(program_patterns[i], name))
            selected = matched[i] = true;
    return selected;
}

/* A -b that matches no program may name a benchmark inside any executable, which is known only once
 * that is built. */
static const char **patterns_for_programs(struct arena *arena, const struct selection *selection,
                                          const struct name_set *programs, bool *any_executable)
{
    const char **patterns = ARENA_NEW(arena, const char *, selection->benchmark_count);
    for (size_t i = 0; i < selection->benchmark_count; i++) {
        const char *pattern = selection->benchmarks[i].pattern;
        patterns[i] = arena_text_n(arena, pattern, strcspn(pattern, "/"));
        bool named = strstr(pattern, ".bench.");
        for (size_t p = 0; p < programs->count && !named; p++)
            named = whole_name_matches(patterns[i], basename(programs->names[p]));
        *any_executable |= !named;
    }
    return patterns;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct benchmark_target *)left)->name,
                  ((const struct benchmark_target *)right)->name);
}

bool targets_find(struct arena *arena, const char *build_folder, const struct selection *selection,
                  bool strict, struct benchmark_targets *targets, struct error *error)
{
    struct target_outputs outputs = {0};
    struct name_set offered = {0};
    bool *matched = ARENA_NEW(arena, bool, selection->benchmark_count);
    *targets = (struct benchmark_targets){0};
    struct name_set programs = {0};
    if (!list_outputs(arena, build_folder, &outputs, error) ||
        !find_programs(arena, build_folder, &outputs, &programs, error))
        return FAIL_WITHIN(error, "%s", build_folder);

    bool any_executable = false;
    const char **patterns = patterns_for_programs(arena, selection, &programs, &any_executable);
    for (size_t i = 0; i < programs.count; i++) {
        const char *file = basename(programs.names[i]);
        const bool is_module = !fnmatch("*.so", file, 0);
        struct benchmark_target target = {
            .name = arena_text_n(arena, file, strlen(file) - (is_module ? strlen(".so") : 0)),
            .program = programs.names[i]};
        name_set_add(arena, &offered, target.name);
        if (is_selected(selection, patterns, target.name, matched) ||
            (any_executable && !is_module)) {
            find_objects(arena, &outputs, &target);
            *ARENA_APPEND(arena, targets->items, targets->count) = target;
        }
    }
    if (!offered.count)
        return FAIL(error, "the project builds no benchmark: no executable links NVBench or Google "
                           "Benchmark, and no module is named *.bench.*.so. If an option turns "
                           "them on, pass it, as in --configure -DBUILD_BENCHMARKS=ON");
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (!matched[i] && (strict || !targets->count))
            return FAIL(error, "no benchmark matches '%s'; the build offers %s",
                        selection->benchmarks[i].pattern, name_set_list(arena, &offered));
    if (targets->count > 1)
        qsort(targets->items, targets->count, sizeof *targets->items, compare_names);
    return true;
}

const char *const *targets_programs(struct arena *arena, const struct benchmark_targets *targets)
{
    const char **programs = ARENA_NEW(arena, const char *, targets->count + 1);
    for (size_t i = 0; i < targets->count; i++)
        programs[i] = targets->items[i].program;
    return programs;
}

bool targets_build(struct arena *arena, const char *build_folder,
                   const struct benchmark_targets *targets, const struct tool_progress *shown,
                   struct error *error)
{
    return tool_run(arena,
                    words_join(arena, WORDS("ninja", "-C", build_folder, "--"),
                               targets_programs(arena, targets)),
                    shown, error);
}

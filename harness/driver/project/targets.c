#include "harness/driver/project/targets.h"

#include "harness/driver/project/process.h"
#include "results/text/name_set.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct outputs {
    const char **paths;
    size_t count;
};

/* Ninja prints "PATH: RULE" for everything that it can make. */
static bool list_outputs(struct arena *arena, const char *folder, struct outputs *outputs,
                         struct error *error)
{
    /* A tool of Ninja's would not notice that the build files have changed. */
    if (!process_output(arena, WORDS("ninja", "-C", folder, "build.ninja"), error))
        return false;
    char *text = process_output(arena, WORDS("ninja", "-C", folder, "-t", "targets", "all"), error);
    if (!text)
        return false;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        char *rule = strrchr(line, ':');
        if (rule && strcmp(rule, ": phony") != 0) {
            *rule = '\0';
            *ARENA_APPEND(arena, outputs->paths, outputs->count) = line;
        }
    }
    return true;
}

/* Meson compiles into NAME.so.p/, CMake into NAME.dir/, and our nvcc rule into NAME.o. */
static void find_objects(struct arena *arena, const struct outputs *outputs,
                         struct benchmark_target *target)
{
    static const char *const forms[] = {"/%s.so.p/", "/%s.dir/", "/%s.o/"};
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

static bool is_selected(const struct selection *selection, const char *name, bool *matched)
{
    bool selected = !selection->benchmark_count;
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (benchmark_pattern_matches(selection->benchmarks[i].pattern, name))
            selected = matched[i] = true;
    return selected;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct benchmark_target *)left)->name,
                  ((const struct benchmark_target *)right)->name);
}

bool targets_find(struct arena *arena, const char *build_folder, const struct selection *selection,
                  bool strict, struct benchmark_targets *targets, struct error *error)
{
    struct outputs outputs = {0};
    struct name_set offered = {0};
    bool *matched = ARENA_NEW(arena, bool, selection->benchmark_count);
    *targets = (struct benchmark_targets){0};
    if (!list_outputs(arena, build_folder, &outputs, error))
        return FAIL_WITHIN(error, "%s", build_folder);
    for (size_t i = 0; i < outputs.count; i++) {
        const char *file = basename(outputs.paths[i]);
        if (fnmatch("*.bench.*.so", file, 0) != 0)
            continue;
        struct benchmark_target target = {
            .name = arena_text_n(arena, file, strlen(file) - strlen(".so")),
            .module = outputs.paths[i]};
        name_set_add(arena, &offered, target.name);
        if (is_selected(selection, target.name, matched)) {
            find_objects(arena, &outputs, &target);
            *ARENA_APPEND(arena, targets->items, targets->count) = target;
        }
    }
    if (!offered.count)
        return FAIL(error, "%s builds no file named *.bench.*.so", build_folder);
    for (size_t i = 0; i < selection->benchmark_count; i++)
        if (!matched[i] && (strict || !targets->count))
            return FAIL(error, "no benchmark matches '%s'; the build offers %s",
                        selection->benchmarks[i].pattern, name_set_list(arena, &offered));
    if (targets->count > 1)
        qsort(targets->items, targets->count, sizeof *targets->items, compare_names);
    return true;
}

bool targets_build(struct arena *arena, const char *build_folder,
                   const struct benchmark_targets *targets, struct error *error)
{
    const char **modules = ARENA_NEW(arena, const char *, targets->count + 1);
    for (size_t i = 0; i < targets->count; i++)
        modules[i] = targets->items[i].module;
    return process_run(words_join(arena, WORDS("ninja", "-C", build_folder, "--"), modules), error);
}

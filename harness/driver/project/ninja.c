#include "harness/driver/project/ninja.h"

#include <string.h>

const char *const *ninja_tool(struct arena *arena, const char *folder, const char *tool,
                              const char *const *operands)
{
    struct error ignored;
    const char *const *words =
        words_join(arena, WORDS("ninja", "-C", folder, "-t", tool), operands);
    return text_lines(arena, tool_output(arena, words, &ignored));
}

/* Ninja lists them under "  input: RULE", with "| " before an implicit one and "|| " before one
 * that only has to be made first. */
struct name_set ninja_inputs(struct arena *arena, const char *folder, const char *const *targets)
{
    struct name_set inputs = {0};
    bool are_inputs = false;
    for (const char *const *line = ninja_tool(arena, folder, "query", targets); *line; line++) {
        if (!matches_any(*line, WORDS("    *")))
            are_inputs = matches_any(*line, WORDS("  input:*"));
        else if (are_inputs && !strstr(*line, "    || "))
            name_set_add(arena, &inputs, path_in(arena, folder, *line + strspn(*line, " |")));
    }
    return inputs;
}

/* Ninja prints a line for each object, and under it the files, indented. In a large project that is
 * tens of megabytes, which are not kept. */
struct name_set ninja_compiled_files(struct arena *arena, const char *folder)
{
    struct arena scratch = {0};
    struct name_set files = {0};
    for (const char *const *line = ninja_tool(&scratch, folder, "deps", NULL); *line; line++) {
        const char *path = path_in(&scratch, folder, *line + strspn(*line, " "));
        if (**line == ' ' && name_set_find(&files, path) == NAME_ABSENT)
            name_set_add(arena, &files, arena_text(arena, path));
    }
    arena_free(&scratch);
    return files;
}

void ninja_add_real_compiled_files(struct arena *arena, const char *folder, struct name_set *files)
{
    const struct name_set compiled = ninja_compiled_files(arena, folder);
    for (size_t i = 0; i < compiled.count; i++) {
        const char *real = real_path(arena, compiled.names[i]);
        if (real)
            name_set_add(arena, files, real);
    }
}

struct name_set ninja_outputs(struct arena *arena, const char *folder)
{
    struct name_set outputs = {0};
    for (const char *const *line = ninja_tool(arena, folder, "targets", WORDS("all")); *line;
         line++)
        if (strrchr(*line, ':'))
            name_set_add(arena, &outputs,
                         arena_text_n(arena, *line, (size_t)(strrchr(*line, ':') - *line)));
    return outputs;
}

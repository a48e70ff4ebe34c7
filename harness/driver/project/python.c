#include "harness/driver/project/python.h"

#include "harness/driver/code/hash.h"
#include "harness/driver/project/files.h"

#include <string.h>

const char *python_environment_make(struct arena *arena, const struct python_environment *wanted,
                                    const char *home, const char *checkout, uint64_t files,
                                    const struct tool_progress *shown, struct error *error)
{
    const char *python = wanted->python ? wanted->python : "python3";
    const char *version = tool_output(
        arena, WORDS(python, "-c", "import sys; print(sys.executable, sys.version)"), error);
    if (!version)
        return NULL;
    const uint64_t name = hash_text(hash_text(0, version), wanted->command);
    const char *folder = arena_format(arena, "%s/environment-%s", home, hash_digits(arena, name));
    const char *mark = arena_format(arena, "%s.done", folder);
    const char *state = hash_digits(arena, hash_text(files, folder));
    const char *marked = file_text(arena, mark);
    const char *script =
        arena_format(arena, ". \"$0/bin/activate\" && cd \"$1\" || exit\n%s", wanted->command);
    const bool made =
        (marked && !strcmp(marked, state)) ||
        (file_remove(mark, error) && file_remove(folder, error) &&
         tool_run(arena, WORDS(python, "-m", "venv", "--system-site-packages", folder), shown,
                  error) &&
         tool_run(arena, WORDS("sh", "-c", script, folder, checkout), shown, error) &&
         file_write(mark, state, error));
    return made ? path_in(arena, folder, "bin/python") : NULL;
}

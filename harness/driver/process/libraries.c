#include "harness/driver/process/libraries.h"

#include "harness/driver/code/elf_file.h"
#include "harness/driver/process/tool.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* ldd prints "NAME => PATH (ADDRESS)", "PATH (ADDRESS)" or "NAME => not found". The kernel's own
 * library has an address and no path, and gives NULL like any other line. */
static const char *library_in(char *line)
{
    char *name = line + strspn(line, "\t");
    char *arrow = strstr(name, " => ");
    char *address = strrchr(name, '(');
    if (arrow && !strcmp(arrow, " => not found")) {
        *arrow = '\0';
        return name;
    }
    if (!address || address == name || strncmp(address, "(0x", strlen("(0x")) != 0)
        return NULL;
    address[-1] = '\0';
    if (!arrow)
        return strchr(name, '/') ? name : NULL;
    return arrow + strlen(" => ");
}

bool list_loaded_libraries(struct arena *arena, const char *path,
                           struct loaded_libraries *libraries, struct error *error)
{
    *libraries = (struct loaded_libraries){0};
    struct elf_file file;
    if (!elf_file_open(&file, path, error))
        return false;
    bool is_dynamic = elf_file_find(&file, ".dynamic") != NULL;
    elf_file_close(&file);
    if (!is_dynamic)
        return true;

    /* An executable's $ORIGIN is where it really lies, and ldd would take a link's folder. */
    char real[PATH_MAX];
    if (!realpath(path, real))
        return FAIL(error, "%s: %s", path, strerror(errno));
    char *text = tool_output(arena, WORDS("ldd", real), error);
    if (!text)
        return FAIL_WITHIN(error, "%s", path);

    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n")) {
        const char *library = library_in(line);
        if (library)
            *ARENA_APPEND(arena, libraries->paths, libraries->count) = library;
    }
    return true;
}

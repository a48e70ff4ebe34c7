#include "harness/driver/sameness/reach.h"

#include <ctype.h>
#include <string.h>

/* exec is left out: every suite calls it to become the driver, and to run a compiler takes a fork.
 */
static const char *const compiling_calls[] = {"nvrtc*", "system",       "popen", "fork",
                                              "vfork",  "posix_spawn*", NULL};
static const char *const opening_calls[] = {"*open*",   "*filebuf*", "*fstream*", "syscall",
                                            "*stat",    "*stat64",   "access",    "cu*Load*",
                                            "cu*File*", NULL};

static void read_imports(const struct elf_file *file, struct reach *reach)
{
    const struct elf_section *table = elf_file_find(file, ".dynsym");
    reach->opens_files |= !table;
    GElf_Sym symbol;
    for (int i = 0; table && gelf_getsym(table->data, i, &symbol); i++) {
        const char *name =
            symbol.st_shndx == SHN_UNDEF ? elf_file_text(file, table, symbol.st_name) : "";
        reach->compiles |= matches_any(name, compiling_calls);
        reach->opens_files |= reach->compiles || matches_any(name, opening_calls);
    }
}

/* Libraries such as libm hold relative paths from their own builds. So a path counts only if its
 * first name after the dots exists in our sources, or is a printf placeholder. */
static bool climbs_into_sources(struct arena *arena, const char *source, const char *text)
{
    if (!matches_any(text, WORDS("../*", "/../*", "%s/../*")))
        return false;
    const char *rest = strstr(text, "../");
    while (!strncmp(rest, "../", strlen("../")))
        rest += strlen("../");
    const char *step = arena_text_n(arena, rest, strcspn(rest, "/"));
    return strchr(step, '%') || !strcmp(step, basename(source)) ||
           folder_holds(arena, source, step);
}

static void add_text(struct arena *arena, const struct build_origin *origin, const char *text,
                     struct reach *reach)
{
    name_set_add(arena, &reach->names, basename(text));
    /* NVRTC may be opened by name, or be linked in with its messages. */
    reach->compiles |= strstr(text, "libnvrtc") || !strcmp(text, "NVRTC_ERROR_COMPILATION");
    if (!origin->source)
        return;
    const char *absolute = strstr(text, origin->source);
    if (absolute && !path_is_within(absolute, origin->folder))
        name_set_add(arena, &reach->paths, absolute);
    else if (strstr(text, "../") && climbs_into_sources(arena, origin->source, text))
        name_set_add(arena, &reach->paths, path_in(arena, origin->folder, strstr(text, "../")));
}

static void read_texts(struct arena *arena, const struct build_origin *origin,
                       const struct elf_section *section, struct reach *reach)
{
    size_t start = 0;
    for (size_t i = 0; i < section->size; i++) {
        if (!iscntrl((unsigned char)section->bytes[i]))
            continue;
        /* The shortest name of a file, such as a.c, has three characters. */
        if (i - start >= 3)
            add_text(arena, origin, arena_text_n(arena, section->bytes + start, i - start), reach);
        start = i + 1;
    }
}

void reach_add(struct arena *arena, const struct build_origin *origin, const char *path,
               struct reach *reach)
{
    struct elf_file file;
    struct error ignored;
    if (!elf_file_open(&file, path, &ignored)) {
        struct arena scratch = {0};
        const char *text = origin->source ? file_text(&scratch, path) : NULL;
        if (text && strstr(text, origin->source))
            name_set_add(arena, &reach->paths, origin->source);
        arena_free(&scratch);
        return;
    }
    read_imports(&file, reach);
    for (size_t i = 0; i < file.count; i++)
        if (matches_any(file.sections[i].name, WORDS(".rodata*", ".data*")))
            read_texts(arena, origin, &file.sections[i], reach);
    elf_file_close(&file);
}

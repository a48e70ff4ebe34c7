#include "harness/driver/kind/marks.h"

#include <fnmatch.h>
#include <string.h>

bool elf_is_executable(const struct elf_file *file)
{
    return file && (file->header.e_type == ET_EXEC || elf_file_find(file, ".interp"));
}

bool elf_exports(const struct elf_file *file, const char *symbol)
{
    const struct elf_section *table = file ? elf_file_find(file, ".dynsym") : NULL;
    GElf_Sym entry;
    for (int i = 0; table && gelf_getsym(table->data, i, &entry); i++)
        if (entry.st_shndx != SHN_UNDEF &&
            !strcmp(elf_file_text(file, table, entry.st_name), symbol))
            return true;
    return false;
}

bool elf_needs(const struct elf_file *file, const char *library_pattern)
{
    const struct elf_section *table = file ? elf_file_find(file, ".dynamic") : NULL;
    GElf_Dyn entry;
    for (int i = 0; table && gelf_getdyn(table->data, i, &entry); i++)
        if (entry.d_tag == DT_NEEDED &&
            !fnmatch(library_pattern, elf_file_text(file, table, entry.d_un.d_val), 0))
            return true;
    return false;
}

bool elf_holds_text(const struct elf_file *file, const char *text)
{
    const struct elf_section *constants = file ? elf_file_find(file, ".rodata") : NULL;
    return constants && constants->size &&
           memmem(constants->bytes, constants->size, text, strlen(text));
}

/* The mangled name is put together here, or this very program would hold it. */
bool elf_holds_class(struct elf_file *file, const char *space, const char *name)
{
    return file && elf_holds_text(file, arena_format(&file->arena, "N%zu%s%zu%sE", strlen(space),
                                                     space, strlen(name), name));
}

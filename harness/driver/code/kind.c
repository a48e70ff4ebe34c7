#include "harness/driver/code/kind.h"

#include "harness/driver/code/elf_file.h"

#include <fnmatch.h>
#include <string.h>
#include <warpmark_suite.h>

static bool exports(const struct elf_file *file, const char *name)
{
    const struct elf_section *table = elf_file_find(file, ".dynsym");
    GElf_Sym symbol;
    for (int i = 0; table && gelf_getsym(table->data, i, &symbol); i++)
        if (symbol.st_shndx != SHN_UNDEF &&
            !strcmp(elf_file_text(file, table, symbol.st_name), name))
            return true;
    return false;
}

static bool needs(const struct elf_file *file, const char *pattern)
{
    const struct elf_section *table = elf_file_find(file, ".dynamic");
    GElf_Dyn entry;
    for (int i = 0; table && gelf_getdyn(table->data, i, &entry); i++)
        if (entry.d_tag == DT_NEEDED &&
            !fnmatch(pattern, elf_file_text(file, table, entry.d_un.d_val), 0))
            return true;
    return false;
}

/* The name of a class with virtual functions outlasts `strip`. It is put together here, or this
 * very program would hold it. */
static bool holds_nvbench(struct elf_file *file)
{
    const struct elf_section *constants = elf_file_find(file, ".rodata");
    const char *name = arena_format(&file->arena, "N7nvbench%sE", "14benchmark_base");
    return constants && constants->size &&
           memmem(constants->bytes, constants->size, name, strlen(name));
}

static enum program_kind classify(struct elf_file *file)
{
    if (file->header.e_type != ET_EXEC && !elf_file_find(file, ".interp"))
        return exports(file, "warpmark_benchmark") ? PROGRAM_MODULE : PROGRAM_NONE;
    if (elf_file_find(file, WM_SUITE_SECTION))
        return PROGRAM_SUITE;
    return needs(file, "libnvbench.so*") || holds_nvbench(file) ? PROGRAM_STOCK : PROGRAM_NONE;
}

enum program_kind program_kind_of(const char *path)
{
    struct elf_file file;
    struct error ignored;
    if (!elf_file_open(&file, path, &ignored))
        return PROGRAM_NONE;
    enum program_kind kind = classify(&file);
    elf_file_close(&file);
    return kind;
}

#include "harness/driver/kind/kind.h"

#include "harness/driver/code/elf_file.h"

/* A suite comes before NVBench's own executables, since its classes have the same names. */
static const struct program_kind *const kinds[] = {&module_kind, &suite_kind, &nvbench_kind,
                                                   &google_kind, &script_kind};

const struct program_kind *program_kind_of(const char *path)
{
    struct elf_file file;
    struct error not_elf;
    struct elf_file *elf = elf_file_open(&file, path, &not_elf) ? &file : NULL;
    const struct program_kind *kind = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds) && !kind; i++)
        kind = kinds[i]->recognises(path, elf) ? kinds[i] : NULL;
    if (elf)
        elf_file_close(elf);
    return kind;
}

bool program_launch(struct arena *arena, const struct program_start *start, bool only_listing,
                    struct launch *launch, struct error *error)
{
    const struct program_kind *kind = start->kind ? start->kind : &module_kind;
    return kind->launch(arena, start, only_listing, launch, error);
}

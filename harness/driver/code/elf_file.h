/* The sections of an ELF file. */
#ifndef HARNESS_DRIVER_CODE_ELF_FILE_H
#define HARNESS_DRIVER_CODE_ELF_FILE_H

#include "results/support/arena.h"

#include <gelf.h>

struct elf_section {
    const char *name;
    GElf_Shdr header;
    Elf_Data *data;
    char *bytes; /* may be written to, which never reaches the disk */
    size_t size; /* of `bytes`: 0 for a section such as .bss */
};

struct elf_file {
    struct arena arena;
    Elf *elf;
    GElf_Ehdr header;
    struct elf_section *sections; /* by their index */
    size_t count;
};

/* After a failure there is nothing to close. */
bool elf_file_open(struct elf_file *file, const char *path, struct error *error);

void elf_file_close(struct elf_file *file);

/* NULL where there is none. */
const struct elf_section *elf_file_find(const struct elf_file *file, const char *name);

/* A text of the string table that `section` links to; "" for a bad offset. */
const char *elf_file_text(const struct elf_file *file, const struct elf_section *section,
                          size_t offset);

#endif

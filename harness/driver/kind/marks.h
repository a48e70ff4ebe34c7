/* Tests that tell which kind of program an ELF file is. Each is false where `file` is NULL. */
#ifndef HARNESS_DRIVER_KIND_MARKS_H
#define HARNESS_DRIVER_KIND_MARKS_H

#include "harness/driver/code/elf_file.h"

bool elf_is_executable(const struct elf_file *file);
bool elf_exports(const struct elf_file *file, const char *symbol);
bool elf_needs(const struct elf_file *file, const char *library_pattern);

bool elf_holds_text(const struct elf_file *file, const char *text);

/* Whether it holds a C++ class with virtual functions, whose name outlasts `strip`. */
bool elf_holds_class(struct elf_file *file, const char *space, const char *name);

#endif

/* Hashes of what code does, less the accidents of its build. */
#ifndef HARNESS_DRIVER_SAMENESS_ESSENCE_H
#define HARNESS_DRIVER_SAMENESS_ESSENCE_H

#include "harness/driver/code/elf_file.h"

/* Of a module, an executable or a library; false where it cannot be read. */
bool essence_of_file(const char *path, uint64_t *hash);
/* Of the GPU code in such a file, whose section holds it. */
uint64_t essence_of_device_code(const char *path, const struct elf_section *fat_binary);

/* Overwrites the names that nvcc makes up and the folders of source files, and adds the rest. */
uint64_t add_masked(uint64_t hash, char *bytes, size_t size);
uint64_t add_masked_text(uint64_t hash, const char *text);
/* The list ends with NULL. */
bool matches_any(const char *name, const char *const *patterns);

#endif

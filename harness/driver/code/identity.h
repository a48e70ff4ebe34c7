/* Whether two builds of a program are the same code. Equal identities mean that they are, and
 * different ones that they may not be; docs/whole-suites.md says what is looked through. They
 * hold on one machine only, since the system's libraries are known by path, size and date. */
#ifndef HARNESS_DRIVER_CODE_IDENTITY_H
#define HARNESS_DRIVER_CODE_IDENTITY_H

#include "results/text/name_set.h"

/* Starts as {.arena = ...}. It reads each file once, however many programs load it. */
struct code_reader {
    struct arena *arena;
    struct name_set paths;
    struct code_file *files;
    size_t file_count;
};

struct program_files {
    const char *path;
    const char *const *libraries; /* in the order of loading; names with no '/' are passed over */
    size_t library_count;
};

/* As hexadecimal digits. NULL where a file cannot be read, and then the program must be timed. */
const char *code_identity(struct code_reader *reader, const struct program_files *program,
                          struct error *error);

/* The same for one kernel's machine code, resources and constants, by its mangled name. NULL
 * where the program has no machine code of that name. */
const char *code_kernel_identity(struct code_reader *reader, const struct program_files *program,
                                 const char *kernel);

#endif

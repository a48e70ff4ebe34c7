/* Which files are programs, told without loading or starting them. */
#ifndef HARNESS_DRIVER_CODE_KIND_H
#define HARNESS_DRIVER_CODE_KIND_H

enum program_kind {
    PROGRAM_NONE, /* also what cannot be read */
    PROGRAM_MODULE,
    PROGRAM_SUITE,
    PROGRAM_STOCK
};

enum program_kind program_kind_of(const char *path);

#endif

/* Whether two builds of a program are the same code. In doubt they are not. docs/whole-suites.md
 * says what is looked through. Nothing is loaded or started, so no GPU is needed. */
#ifndef HARNESS_DRIVER_SAMENESS_SAMENESS_H
#define HARNESS_DRIVER_SAMENESS_SAMENESS_H

#include "harness/driver/plan/catalogue.h"
#include "results/text/name_set.h"

/* Starts as {.arena = ...}. It reads each file once, however many programs load it. */
struct code_reader {
    struct arena *arena;
    struct name_set paths;
    struct code_file *files;
    size_t count;
    struct name_set suspects; /* names of libraries that differ, or that name one which does */
};

/* Comes first for each pair of builds. A program may open any library that lies with it. */
void find_suspect_libraries(struct code_reader *reader, const struct catalogue *one,
                            const struct catalogue *other);

/* Of the two programs and of the libraries that they load or name. */
bool programs_are_same_code(struct code_reader *reader, const char *one, const char *other);

#endif

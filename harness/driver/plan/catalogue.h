/* The programs on disk. */
#ifndef HARNESS_DRIVER_PLAN_CATALOGUE_H
#define HARNESS_DRIVER_PLAN_CATALOGUE_H

#include "harness/driver/plan/program.h"

struct catalogue {
    struct program *programs; /* sorted by name, and no name twice */
    size_t count;
    const char **libraries; /* the shared libraries that lie with them */
    size_t library_count;
    struct known_code known;
};

/* Each place is a program, or a folder to search for programs of every kind. With no place,
 * warpmark's own benchmarks. Finding none is an error. */
bool catalogue_find(struct arena *arena, const char *const *places, size_t place_count,
                    struct catalogue *catalogue, struct error *error);

/* Gives its scripts an interpreter, and a folder to import from before any other. Either may be
 * NULL, and what an earlier call gave stands. */
void catalogue_use_python(struct catalogue *catalogue, const char *python,
                          const char *import_folder);

/* Whether the pattern matches a program's name. */
bool catalogue_has_match(const struct catalogue *catalogue, const char *pattern);
/* Learns what the programs load from the dynamic linker, where none is to be started. */
bool catalogue_read_libraries(struct arena *arena, struct catalogue *catalogue,
                              struct error *error);

/* Fails where a program loads a library from elsewhere, though another build of it lies here. */
bool catalogue_libraries_are_own(const struct catalogue *catalogue, struct error *error);

#endif

/* A file that holds benchmarks. */
#ifndef HARNESS_DRIVER_PLAN_PROGRAM_H
#define HARNESS_DRIVER_PLAN_PROGRAM_H

#include "harness/driver/process/worker.h"
#include "harness/protocol/description.h"
#include "results/text/name_set.h"

#include <sys/stat.h>

struct code_on_disk {
    const char *path; /* with no link in it */
    const char *name; /* by which it was loaded */
    uint64_t hash;
    struct stat status;
};

/* Starts as {0}. Many programs load one large library, which is read only once. */
struct known_code {
    struct name_set paths;
    struct code_on_disk *files;
    size_t count;
};

struct program {
    const char *name; /* the file's, less ".so" or ".py"; a script's may begin with its folders */
    struct program_start start;

    const struct description *description; /* NULL until it is described */

    /* Set by program_identify. */
    const char *hash;
    struct code_on_disk *files; /* its own, then its libraries', less the system's */
    size_t file_count;
};

/* Asks the program what it holds. Both do nothing the second time. */
bool program_describe(struct arena *arena, struct program *program, struct error *error);
bool program_identify(struct arena *arena, struct known_code *known, struct program *program,
                      struct error *error);

bool program_add_libraries(struct arena *arena, struct known_code *known, struct program *program,
                           const char *const *paths, size_t count, struct error *error);
/* Fails once a build has replaced any of its files. */
bool program_is_unchanged(const struct program *program, struct error *error);

#endif

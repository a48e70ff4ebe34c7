/* A build folder of CMake's or Meson's, as its own files describe it. */
#ifndef HARNESS_DRIVER_PROJECT_BUILD_FOLDER_H
#define HARNESS_DRIVER_PROJECT_BUILD_FOLDER_H

#include "results/support/arena.h"

struct build_folder {
    const char *path; /* absolute, with no link in it */
    /* These are NULL for a folder that neither tool configured. */
    const char *type;   /* such as Release, or "" where CMake was given none */
    const char *source; /* also NULL for a copy of a build folder, which has left its sources */
};

/* The build folder that the place lies in. Failing that, the place itself or a file's folder. */
struct build_folder build_folder_around(struct arena *arena, const char *place);

/* Fails where a file has changed since one of the programs was made from it. Their paths are
 * absolute, and the list ends with NULL. It builds nothing, since the folder is the user's. */
bool build_folder_is_current(struct arena *arena, const struct build_folder *folder,
                             const char *const *programs, struct error *error);

#endif

#ifndef HARNESS_DRIVER_PROCESS_LIBRARIES_H
#define HARNESS_DRIVER_PROCESS_LIBRARIES_H

#include "results/support/arena.h"

struct loaded_libraries {
    const char **paths; /* in the order of loading */
    size_t count;
};

/* Asks the dynamic linker which libraries a module or executable would get, without running it. One
 * that is not found, as the driver's on a machine with no GPU, is listed by its bare name. */
bool list_loaded_libraries(struct arena *arena, const char *path,
                           struct loaded_libraries *libraries, struct error *error);

#endif

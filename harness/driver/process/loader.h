#ifndef HARNESS_DRIVER_PROCESS_LOADER_H
#define HARNESS_DRIVER_PROCESS_LOADER_H

#include "results/support/arena.h"

struct loaded_libraries {
    const char **paths; /* in the order of loading */
    size_t count;
};

/* Asks the loader which libraries a module or executable would get, without running it. One that
 * is not found, as the driver's on a machine with no GPU, is listed by its bare name. */
bool loader_list_libraries(struct arena *arena, const char *path,
                           struct loaded_libraries *libraries, struct error *error);

#endif

#ifndef HARNESS_DRIVER_PROJECT_LOADER_H
#define HARNESS_DRIVER_PROJECT_LOADER_H

#include "harness/driver/code/identity.h"

/* Asks the loader which libraries a module or executable would get, without running it. One that
 * is not found, as the driver's on a machine with no GPU, is listed by its bare name. */
bool loader_list_libraries(struct arena *arena, const char *path, struct program_files *program,
                           struct error *error);

#endif

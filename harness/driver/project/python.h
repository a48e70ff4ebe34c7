/* The virtual environment in which a revision's Python scripts run. */
#ifndef HARNESS_DRIVER_PROJECT_PYTHON_H
#define HARNESS_DRIVER_PROJECT_PYTHON_H

#include "harness/driver/process/tool.h"

#include <stdint.h>

struct python_environment {
    const char *python;  /* what it is made from, or NULL for python3 */
    const char *command; /* fills it; a shell runs this in the checkout's root */
};

/* Makes it within `home`, unless one is there for the same interpreter, command and files. Gives
 * its interpreter, or NULL. */
const char *python_environment_make(struct arena *arena, const struct python_environment *wanted,
                                    const char *home, const char *checkout, uint64_t files,
                                    const struct tool_progress *shown, struct error *error);

#endif

#ifndef HARNESS_DRIVER_KIND_SCRIPT_H
#define HARNESS_DRIVER_KIND_SCRIPT_H

#include <stdbool.h>

/* By its name or its first line. Such a file that a user names is tried as a script, since a
 * wrapper may keep it from naming any interface that the kind recognises. */
bool is_python_file(const char *path);

#endif

/* Finding a checkout's Meson or CMake project, and configuring it. */
#ifndef HARNESS_DRIVER_PROJECT_CONFIGURE_H
#define HARNESS_DRIVER_PROJECT_CONFIGURE_H

#include "harness/driver/process/tool.h"

bool is_project(struct arena *arena, const char *folder);

/* The outermost project on the way from a checkout's root to `prefix`, which is the user's folder
 * within it. Failing that, the nearest project below, such as cpp/. `project` is NULL where there
 * is none, and it is an error to have to choose among several. */
bool project_find(struct arena *arena, const char *checkout, const char *prefix,
                  const char **project, struct error *error);

/* Lets pkg-config find what was installed with this program, after the user's own folders. */
void offer_own_packages(struct arena *arena);

/* An optimised build for Ninja, with our front end in NVBench's place, unless the options say
 * otherwise. Settings that an earlier call left in the folder are forgotten, since they would
 * override the project's new defaults. Compiled objects stay. */
bool project_configure(struct arena *arena, const char *project, const char *folder,
                       const char *const *options, const struct tool_progress *shown,
                       struct error *error);

/* Where the NVBench front end is. */
const char *front_end_folder(struct arena *arena);

#endif

/* Questions for Ninja about a build folder. They change nothing in it. */
#ifndef HARNESS_DRIVER_PROJECT_NINJA_H
#define HARNESS_DRIVER_PROJECT_NINJA_H

#include "harness/driver/project/files.h"

/* The lines that `ninja -t TOOL OPERAND...` prints, and then NULL. A failure gives none. */
const char *const *ninja_tool(struct arena *arena, const char *folder, const char *tool,
                              const char *const *operands);

/* What the targets are directly made from, each as an absolute path. */
struct name_set ninja_inputs(struct arena *arena, const char *folder, const char *const *targets);

/* The sources and headers that the compilers have read so far, each as an absolute path. */
struct name_set ninja_compiled_files(struct arena *arena, const char *folder);

/* Adds the same files with no link or dots in their paths. */
void ninja_add_real_compiled_files(struct arena *arena, const char *folder, struct name_set *files);

/* All that the folder can make, each as a path from the folder. */
struct name_set ninja_outputs(struct arena *arena, const char *folder);

#endif

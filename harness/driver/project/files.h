/* Files of checkouts and build folders, and what their names tell of them. */
#ifndef HARNESS_DRIVER_PROJECT_FILES_H
#define HARNESS_DRIVER_PROJECT_FILES_H

#include "harness/driver/process/tool.h"
#include "results/text/name_set.h"

/* The patterns are globs in which * also matches a slash. Their list ends with NULL. */
bool matches_any(const char *name, const char *const *patterns);

/* C, C++ or CUDA: a file that is compiled by itself, or one that is included. */
bool is_source_file(const char *path);
bool is_header_file(const char *path);
bool is_documentation(const char *path);

/* An absolute `path` is given back as it is. */
const char *path_in(struct arena *arena, const char *folder, const char *path);
/* The absolute path with no link in it, or NULL where there is no such file. */
const char *real_path(struct arena *arena, const char *path);
bool path_is_within(const char *path, const char *folder);
bool folder_holds(struct arena *arena, const char *folder, const char *path);

/* NULL where it cannot be read. */
char *file_text(struct arena *arena, const char *path);
bool file_write(const char *path, const char *text, struct error *error);
/* Like remove_tree, with the reason for a failure. */
bool file_remove(const char *path, struct error *error);

/* Adds the path from the folder of each file below it, following links. It leaves out .git and the
 * build folders within. Where a folder cannot be read it gives false, after adding the rest. */
bool list_files(struct arena *arena, const char *folder, struct name_set *paths);

#endif

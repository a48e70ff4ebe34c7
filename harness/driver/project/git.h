/* Questions for git. A `repository` of NULL is the one around the working directory. */
#ifndef HARNESS_DRIVER_PROJECT_GIT_H
#define HARNESS_DRIVER_PROJECT_GIT_H

#include "harness/driver/process/tool.h"

/* As tool_output. */
char *git_output(struct arena *arena, const char *repository, const char *const *words,
                 struct error *error);

/* With environment variables, each as NAME=VALUE. */
char *git_output_with(struct arena *arena, const char *repository, const char *const *variables,
                      const char *const *words, struct error *error);
/* The absolute path that an option of rev-parse gives, such as --show-toplevel; or NULL. */
const char *git_path(struct arena *arena, const char *repository, const char *option,
                     struct error *error);

/* Sets `commit` to the full hash, or to NULL where there is no such revision or no repository.
 * Fails only where git could not tell, and then quotes it. */
bool revision_resolve(struct arena *arena, const char *repository, const char *name,
                      const char **commit, struct error *error);
/* Whether tracked files differ from the commit that is checked out. */
bool git_has_changes(const char *repository);
bool git_is_bisecting(void);

#endif

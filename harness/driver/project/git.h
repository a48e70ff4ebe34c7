/* Questions for git. A `repository` of NULL is the one around the working directory. */
#ifndef HARNESS_DRIVER_PROJECT_GIT_H
#define HARNESS_DRIVER_PROJECT_GIT_H

#include "harness/driver/process/tool.h"

#include <stdint.h>

/* As tool_output. */
char *git_output(struct arena *arena, const char *repository, const char *const *words,
                 struct error *error);

/* Sets `commit` to the full hash, or to NULL where there is no such revision or no repository.
 * Fails only where git could not tell, and then quotes it. */
bool revision_resolve(struct arena *arena, const char *repository, const char *name,
                      const char **commit, struct error *error);
/* Whether tracked files differ from the commit that is checked out. */
bool git_has_changes(const char *repository);
/* Whether this commit is checked out and tracked files differ from it, which no build of it has. */
bool revision_lacks_changes(const char *commit);
/* Whether the file is not as the commit has it. */
bool file_differs_from(const char *commit, const char *path);
bool git_is_bisecting(void);

/* All 0 where git does not know the name. */
struct commit_place {
    const char *hash;
    bool is_tag;
    int64_t ancestors; /* itself included; 0 in a shallow clone */
};

struct commit_place commit_place(struct arena *arena, const char *name);

#endif

/* Other programs, started without a shell. `words` ends with NULL, and the first is looked for on
 * PATH. A status other than 0 is an error. */
#ifndef HARNESS_DRIVER_PROCESS_TOOL_H
#define HARNESS_DRIVER_PROCESS_TOOL_H

#include "results/support/arena.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* One list after the other; `more` may be NULL. */
const char *const *words_join(struct arena *arena, const char *const *words,
                              const char *const *more);

/* Its output goes to standard error, since standard output is for results. */
bool tool_run(const char *const *words, struct error *error);

/* Its output less the last newline, or NULL with what it printed in the error. */
char *tool_output(struct arena *arena, const char *const *words, struct error *error);

/* Like rm -rf, and also after an interrupt. False where something is left. */
bool remove_tree(const char *path);

#endif

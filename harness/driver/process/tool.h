/* Other programs, started without a shell. `words` ends with NULL, and the first is looked for on
 * PATH. A status other than 0 is an error. */
#ifndef HARNESS_DRIVER_PROCESS_TOOL_H
#define HARNESS_DRIVER_PROCESS_TOOL_H

#include "harness/driver/loop/progress.h"
#include "results/support/arena.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* One list after the other; `more` may be NULL. */
const char *const *words_join(struct arena *arena, const char *const *words,
                              const char *const *more);

/* Splits the text in place. Empty lines are left out, the list ends with NULL, and a text of NULL
 * has no lines. */
const char *const *text_lines(struct arena *arena, char *text);

struct tool_progress {
    struct progress *progress;
    const char *label;
};

/* For a long step, such as a build. Its latest line shows as progress, and all that it printed goes
 * to standard error only if it fails. */
bool tool_run(struct arena *arena, const char *const *words, const struct tool_progress *shown,
              struct error *error);

/* Its output less the last newline, or NULL with what it printed in the error. */
char *tool_output(struct arena *arena, const char *const *words, struct error *error);
/* The same with environment variables, each as NAME=VALUE. */
char *tool_output_with(struct arena *arena, const char *const *variables, const char *const *words,
                       struct error *error);

/* Like rm -rf, and also after an interrupt. False where something is left. */
bool remove_tree(const char *path);

#endif

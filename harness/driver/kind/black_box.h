/* Shared by the kinds of program that time their own rows and write the results to a file. */
#ifndef HARNESS_DRIVER_KIND_BLACK_BOX_H
#define HARNESS_DRIVER_KIND_BLACK_BOX_H

#include "harness/driver/kind/kind.h"

/* Stands in a command line for the file that the program is to write. */
#define RESULT_PLACEHOLDER "{result}"

/* What the program prints when it gets this option before the user's own; or NULL. */
char *black_box_ask(struct arena *arena, const struct program_start *start, const char *option,
                    struct error *error);

bool black_box_find_libraries(struct arena *arena, const struct program_start *start,
                              struct description *description, struct error *error);

/* Starts the program on the batch's GPU, with the user's options and then `options`, and reads its
 * result. It counts as hung once it has printed nothing for too long. */
enum answer black_box_run(const struct visit_batch *batch, const char *const *options,
                          struct timeouts timeouts, struct arena *arena,
                          const struct result **result, struct error *error);

struct visit black_box_visit(struct arena *arena, const struct program_kind *kind,
                             const struct result_row *row);

#endif

/* What the operands of `ab` and `changed` stand for.
 *
 *   (none)    the working tree, against its merge base with the default branch
 *   BRANCH    the working tree, against its merge base with that branch
 *   A...B     B against the merge base of A and B; either may be left out for HEAD
 *   REF CMP   each a benchmark's name, a program, a build folder or a revision; also as REF..CMP */
#ifndef HARNESS_DRIVER_AB_OPERANDS_H
#define HARNESS_DRIVER_AB_OPERANDS_H

#include "results/support/arena.h"

struct operand {
    const char *label;  /* for reports and messages */
    const char *path;   /* of a program or a folder; NULL for a revision */
    const char *commit; /* a revision's full hash */
    bool is_working_tree;
};

/* `repository` is that of --dependency, which allows only revisions; or NULL. */
bool operand_resolve(struct arena *arena, const char *repository, const char *word,
                     struct operand *operand, struct error *error);
bool operands_resolve(struct arena *arena, const char *repository, char *const *words, size_t count,
                      struct operand operands[2], struct error *error);

#endif

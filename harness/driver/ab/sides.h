/* What REF and CMP stand for: a benchmark's name, a program, a build folder or a git revision. */
#ifndef HARNESS_DRIVER_AB_SIDES_H
#define HARNESS_DRIVER_AB_SIDES_H

#include "harness/driver/loop/loop.h"
#include "harness/driver/project/revision.h"

struct side_source {
    struct catalogue catalogue;
    bool is_one_program;      /* named, so its name need not be the other side's */
    struct revision revision; /* its commit is NULL for any other kind */
};

/* A revision is built first. */
bool side_resolve(struct arena *arena, const char *operand, const struct build_recipe *recipe,
                  struct side_source *side, struct error *error);

/* Once their programs are selected. Refuses a side that would load another build's library, and
 * notes sides that may not be what the user meant. */
bool sides_check(struct loop *loop, struct side_source *const sides[2], struct error *error);

#endif

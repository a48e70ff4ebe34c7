/* The two sides of a comparison, from operands to programs on disk. */
#ifndef HARNESS_DRIVER_AB_SIDES_H
#define HARNESS_DRIVER_AB_SIDES_H

#include "harness/driver/ab/operands.h"
#include "harness/driver/loop/loop.h"
#include "harness/driver/project/build_folder.h"
#include "harness/driver/project/revision.h"
#include "harness/driver/sameness/sameness.h"

struct side_source {
    const char *label;
    struct catalogue catalogue;
    bool is_one_program;      /* named, so its name need not be the other side's */
    struct revision revision; /* its commit is NULL for any other kind */
    const char *folder;       /* that was named, or that holds the named program */
    struct build_folder build;
    bool is_current; /* a user's build folder that was found to be up to date */
    struct build_origin origin;
};

/* A revision is built first. */
bool side_resolve(struct arena *arena, const struct operand *operand,
                  const struct build_recipe *recipe, struct side_source *side, struct error *error);

/* Refuses a build folder that is out of date, and sides of different build types. Notes revisions
 * that may not be what the user meant. */
bool sides_check_builds(struct loop *loop, struct side_source *const sides[2], struct error *error);

/* Once their programs are selected. Refuses a side that would load another build's library, and
 * notes sides that share their code. */
bool sides_check_code(struct loop *loop, struct side_source *const sides[2], struct error *error);

/* Names the commit that was measured. */
void side_record_commit(struct arena *arena, const struct side_source *side, struct result *result);

#endif

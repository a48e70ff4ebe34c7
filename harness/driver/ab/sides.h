/* What REF and CMP stand for: a benchmark's name, a module, a build folder or a git revision. */
#ifndef HARNESS_DRIVER_AB_SIDES_H
#define HARNESS_DRIVER_AB_SIDES_H

#include "harness/driver/plan/catalogue.h"
#include "results/support/selection.h"

struct side_source {
    struct catalogue catalogue;
    bool is_one_benchmark; /* named, so its name need not be the other side's */
};

/* A revision is built first, with `configure_options`: NULL, or a list that ends with NULL. */
bool side_resolve(struct arena *arena, const char *operand, const struct selection *selection,
                  const char *const *configure_options, struct side_source *side,
                  struct error *error);

#endif

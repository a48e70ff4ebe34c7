/* Whether two builds of a program do the same. In doubt they do not, since a wrong skip is worse
 * than any number of needless runs.
 *
 * Two programs are the same when their code is, the code of every library that they link is, and
 * no file differs that they could load: one in the build folder, or among the sources if they hold
 * a path that leads there. docs/whole-suites.md gives the rule in full. Nothing is loaded or
 * started, so no GPU is needed. */
#ifndef HARNESS_DRIVER_SAMENESS_SAMENESS_H
#define HARNESS_DRIVER_SAMENESS_SAMENESS_H

#include "harness/driver/plan/program.h"
#include "harness/driver/sameness/code_hash.h"

/* It reads each file once, however many programs are asked about. */
struct build_pair *build_pair_new(struct arena *arena, const struct build_origin *ref,
                                  const struct build_origin *cmp);

bool programs_are_same(struct build_pair *builds, const struct program *ref,
                       const struct program *cmp);

#endif

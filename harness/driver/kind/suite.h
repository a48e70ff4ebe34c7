#ifndef HARNESS_DRIVER_KIND_SUITE_H
#define HARNESS_DRIVER_KIND_SUITE_H

#include "harness/driver/kind/kind.h"

/* The variables that make a front end to warpmark_suite.h a worker, and `another` unless NULL. */
const char *const *suite_variables(struct arena *arena, bool only_listing, const char *another);

#endif

/* Whether two modules can be loaded into one process and each still run its own code. */
#ifndef HARNESS_DRIVER_PLAN_COEXISTENCE_H
#define HARNESS_DRIVER_PLAN_COEXISTENCE_H

#include "harness/driver/plan/catalogue.h"

/* Where they cannot, both would run whatever was loaded first, and any difference would vanish. */
bool modules_can_coexist(struct arena *arena, const struct module *one, const struct module *other,
                         struct error *error);

#endif

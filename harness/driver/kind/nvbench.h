#ifndef HARNESS_DRIVER_KIND_NVBENCH_H
#define HARNESS_DRIVER_KIND_NVBENCH_H

#include "harness/driver/kind/kind.h"

bool nvbench_list(struct arena *arena, const struct program_start *start,
                  struct description *description, struct error *error);

#endif

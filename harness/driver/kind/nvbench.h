#ifndef HARNESS_DRIVER_KIND_NVBENCH_H
#define HARNESS_DRIVER_KIND_NVBENCH_H

#include "harness/driver/kind/kind.h"

/* The `listing` of the description. */
struct nvbench_listing {
    bool counts_samples; /* it knows the criterion sample-count */
};

bool nvbench_list(struct arena *arena, const struct program_start *start,
                  struct description *description, struct error *error);

#endif

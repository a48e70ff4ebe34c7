#ifndef HARNESS_DRIVER_LOOP_PROCESS_VALUES_H
#define HARNESS_DRIVER_LOOP_PROCESS_VALUES_H

#include "harness/driver/policy/evidence.h"

/* An answer of `ab` as a result stores it, with one side's times in each process. */
struct process_values process_values_of(struct arena *arena, const struct ab_answer *answer,
                                        int side);

#endif

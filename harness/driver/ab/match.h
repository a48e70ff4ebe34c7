/* Which rows of two plans are timed against each other. */
#ifndef HARNESS_DRIVER_AB_MATCH_H
#define HARNESS_DRIVER_AB_MATCH_H

#include "compare/name_pair.h"
#include "harness/driver/ab/study.h"

struct naming {
    bool any_program; /* the sides are two programs, whose own names do not count */
    const struct name_pair *pairs;
    size_t pair_count;
};

/* Rows pair by device, axis values and benchmark. Every row of both plans ends up in
 * study->pairs. It is an error that none should have a partner. */
bool match_plans(struct arena *arena, const struct plan plans[2], const struct naming *naming,
                 struct study *study, struct error *error);

#endif

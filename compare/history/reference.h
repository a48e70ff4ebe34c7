/* A store as the reference of `compare`. */
#ifndef COMPARE_HISTORY_REFERENCE_H
#define COMPARE_HISTORY_REFERENCE_H

#include "compare/inputs.h"

struct level_choice {
    const char *at, *at_hash; /* a commit as it was typed and as git has it; either may be NULL */
    const char *branch;
    uint64_t recent;          /* without one: how many of the newest commits */
};

/* Each row's reference is its run with the median time among those chosen. The candidate is a
 * file or a folder; where the store already holds it, it is no part of the reference. */
bool inputs_from_store(struct arena *arena, const char *store_path,
                       const struct level_choice *choice, const char *cmp_path,
                       struct inputs *inputs, struct error *error);

#endif

/* Reads the REF_NAME=CMP_NAME of a --pair. */
#ifndef COMPARE_NAME_PAIR_H
#define COMPARE_NAME_PAIR_H

#include "results/support/error.h"
#include "results/text/name_set.h"

struct name_pair {
    const char *ref, *cmp;
};

/* It is an error that a side should have no benchmark of its name. */
bool name_pair_resolve(struct arena *arena, const char *text, const struct name_set *refs,
                       const struct name_set *cmps, struct name_pair *pair, struct error *error);

#endif

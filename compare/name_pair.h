/* Reads the REF_NAME=CMP_NAME of a --pair. */
#ifndef COMPARE_NAME_PAIR_H
#define COMPARE_NAME_PAIR_H

#include "results/support/error.h"
#include "results/text/name_set.h"

struct name_pair {
    const char *ref, *cmp;
};

/* Fills one of the pairs for each text. Each side must have a benchmark of its name. */
bool name_pairs_resolve(struct arena *arena, const char *const *texts, size_t count,
                        const struct name_set *refs, const struct name_set *cmps,
                        struct name_pair *pairs, struct error *error);

#endif

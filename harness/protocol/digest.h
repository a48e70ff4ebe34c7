/* Enough of an output to tell whether two sides computed the same, where no reference says. */
#ifndef HARNESS_PROTOCOL_DIGEST_H
#define HARNESS_PROTOCOL_DIGEST_H

#include "harness/protocol/elements.h"
#include "results/support/arena.h"

/* An output with a tolerance is compared at this many evenly spread runs of elements. */
enum { DIGEST_RUNS = 16, DIGEST_RUN_ELEMENTS = 64 };

struct output_digest {
    struct match_rule rule;
    uint64_t checksum;
    unsigned char *excerpt; /* only where the rule has a tolerance */
    size_t excerpt_bytes;
};

struct digests {
    struct output_digest *items;
    size_t count;
};

/* Whether both are of outputs with the same types and sizes. */
bool digests_are_comparable(struct digests one, struct digests other);
/* The first of two comparable lists' outputs that differs, or -1. */
int digests_find_difference(struct digests actual, struct digests expected);

#endif

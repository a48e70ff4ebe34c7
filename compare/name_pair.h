/* A --pair, REF_NAME=CMP_NAME[@AXIS=VALUE]..., which sets two benchmarks against each other. A row
 * that lacks one of those axes counts as having the value, so that rows from before an axis was
 * added find their partners. */
#ifndef COMPARE_NAME_PAIR_H
#define COMPARE_NAME_PAIR_H

#include "results/result.h"
#include "results/support/error.h"
#include "results/text/name_set.h"

struct name_pair {
    const char *text;   /* as typed */
    const char *origin; /* "FILE:LINE" of a policy, or NULL */
    bool is_stored;     /* it comes from the result of `ab` that is being judged */

    /* Set by name_pairs_resolve. The names are NULL for a pair that does nothing. */
    const char *ref, *cmp;
    struct axis_value *axes;
    size_t axis_count;
};

/* Gives copies with their names and axes set, or NULL if a side lacks its benchmark. But a policy's
 * pair does nothing once the reference has lost the old name, as it has after the rename is merged.
 * Nor does a stored pair whose rows fell to other shards. */
struct name_pair *name_pairs_resolve(struct arena *arena, const struct name_pair *pairs,
                                     size_t count, const struct name_set *refs,
                                     const struct name_set *cmps, struct error *error);

/* A name such as `base` may belong to several executables, and then says too little. */
bool name_pair_is_ambiguous(const struct name_pair *pair, const char *one, const char *other,
                            struct error *error);

/* The row's axes and those that the pair adds. `pair` may be NULL. */
struct result_row name_pair_axes(struct arena *arena, const struct name_pair *pair,
                                 const struct result_row *row);

/* The policy line that would pair two benchmarks, given a row of each. It is NULL if they have the
 * same name and the same axes, or if an axis was both added and removed, which looks like other
 * work. */
const char *name_pair_line(struct arena *arena, const char *ref_name, const struct result_row *ref,
                           const char *cmp_name, const struct result_row *cmp);

#endif

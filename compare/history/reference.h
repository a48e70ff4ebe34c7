/* A store as the reference of `compare`. */
#ifndef COMPARE_HISTORY_REFERENCE_H
#define COMPARE_HISTORY_REFERENCE_H

#include "compare/history/graph.h"
#include "compare/inputs.h"

struct level_choice {
    const char *at;     /* the one commit whose runs count, or NULL for the recent level */
    const char *branch; /* whose recent level counts; NULL for the candidate's own past */
    uint64_t recent;    /* the most commits in that level */
    git_reader *read_git;
};

/* Each row's reference is its median run since its last step, with the spread of those runs. The
 * candidate is a file or a folder; where the store already holds it, it is no part of the
 * reference. */
bool inputs_from_store(struct arena *arena, const char *store_path,
                       const struct level_choice *choice, const char *cmp_path,
                       struct inputs *inputs, struct error *error);

#endif

/* The way from a good commit to a bad one: back through the good one's first parents to where the
 * two forked, and then forward to the bad one. Of any two neighbours, one is the other's parent. */
#ifndef HARNESS_DRIVER_BISECT_LINE_H
#define HARNESS_DRIVER_BISECT_LINE_H

#include "harness/driver/bisect/search.h"

struct commit_line {
    struct arena *arena;
    const char *repository; /* as for git_output */
    const char **hashes;    /* with both ends */
    size_t count;
    size_t fork; /* the first commit that the bad one descends from; 0 if that is the good */
    bool shares_history; /* otherwise the way crosses from one root to the other at the fork */
    bool *touch_paths;   /* whether the step to each commit changes them; NULL without paths */
};

/* `paths` may be NULL. */
bool line_find(struct commit_line *line, const char *good, const char *bad,
               const char *const *paths, struct error *error);

/* In plain text. */
struct culprit_words {
    const char *sentence; /* starts with the commit or the range */
    const char *advice;   /* or NULL */
    bool names_commit;
};

struct culprit_words line_describe(const struct commit_line *line, const struct culprit *culprit,
                                   bool is_first);

#endif

/* The commits from a good one to a bad one, by first parents. */
#ifndef HARNESS_DRIVER_BISECT_LINE_H
#define HARNESS_DRIVER_BISECT_LINE_H

#include "harness/driver/bisect/search.h"

#include <stdio.h>

struct commit_line {
    struct arena *arena;
    const char *repository; /* as for git_output */
    const char **hashes;    /* oldest first, with both ends */
    size_t count;
    bool is_limited; /* to paths */
};

/* `paths` is NULL, or leaves out the commits between the ends that touch none of them. */
bool line_find(struct commit_line *line, const char *good, const char *bad,
               const char *const *paths, struct error *error);

/* One line that starts with the commit or the range. */
void line_print_culprit(const struct commit_line *line, const struct culprit *culprit,
                        bool is_first, FILE *stream);

#endif

/* Which commits of a line made it slower. It only asks questions, so it can be tested alone. */
#ifndef HARNESS_DRIVER_BISECT_SEARCH_H
#define HARNESS_DRIVER_BISECT_SEARCH_H

#include "results/support/arena.h"

enum reply { REPLY_NOT_SLOWER, REPLY_SLOWER, REPLY_UNTESTABLE, REPLY_STOP };

/* Commits are numbered along the line, from the good end. */
struct commit_span {
    size_t older, newer;
};

/* The slowdown came after the span's older commit, and its newer one has it. */
struct culprit {
    struct commit_span span;
    enum {
        CULPRIT_ONE,
        CULPRIT_HIDDEN, /* no commit between the two can be tested */
        CULPRIT_SPREAD, /* neither half is slower by itself */
    } kind;
};

struct bisection {
    struct arena *arena;
    enum reply (*ask)(void *context, struct commit_span span);
    void *context;
    const bool *suspects; /* by commit: those to try before the others; or NULL */

    struct culprit *culprits; /* in the order of the line */
    size_t culprit_count;
    bool *untestable;
};

/* The span is known to be slower. False after REPLY_STOP. */
bool bisect_commits(struct bisection *bisection, struct commit_span span);

#endif

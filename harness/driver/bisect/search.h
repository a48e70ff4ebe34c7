/* Which commits of a line made it slower. It only asks questions, so it can be tested alone. */
#ifndef HARNESS_DRIVER_BISECT_SEARCH_H
#define HARNESS_DRIVER_BISECT_SEARCH_H

#include "results/support/arena.h"

enum question { ASK_WHETHER_CODE_DIFFERS, ASK_WHETHER_SLOWER };
enum reply { REPLY_NO, REPLY_YES, REPLY_UNTESTABLE, REPLY_STOP };

/* The slowdown came after `older`, and `newer` has it. */
struct culprit {
    size_t older, newer;
    enum {
        CULPRIT_ONE,
        CULPRIT_HIDDEN, /* no commit between the two can be tested */
        CULPRIT_SPREAD, /* neither half is slower by itself */
    } kind;
};

struct bisection {
    struct arena *arena;
    /* Commits are numbered from 0, oldest first. */
    enum reply (*ask)(void *context, enum question question, size_t older, size_t newer);
    void *context;

    struct culprit *culprits; /* oldest first */
    size_t culprit_count;
    bool *untestable;
};

/* The last of the commits is known to be slower than the first. False after REPLY_STOP. */
bool bisect_commits(struct bisection *bisection, size_t count);

#endif

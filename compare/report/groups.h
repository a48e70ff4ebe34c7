/* Things sorted into groups by a text, in order of first appearance. */
#ifndef COMPARE_REPORT_GROUPS_H
#define COMPARE_REPORT_GROUPS_H

#include "results/text/name_set.h"

struct group {
    const char *key;
    const void **members;
    size_t count;
    const void *heaviest; /* the first member with the greatest weight */
    double weight;        /* that member's weight */
};

/* Starts as {.arena = ...}. */
struct groups {
    struct arena *arena;
    struct name_set keys;
    struct group *items;
    size_t count;
};

void groups_add(struct groups *groups, const char *key, const void *member, double weight);

/* Keeps the groups with the greatest weights, in order, and returns how many were dropped. Nothing
 * may be added afterwards. */
size_t groups_trim(struct groups *groups, size_t most);

/* The member with the greatest weight, or the first of several. */
const struct group *groups_heaviest(const struct groups *groups);

#endif

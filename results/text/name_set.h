/* Numbers distinct texts from 0, in the order in which they are first seen. */
#ifndef RESULTS_TEXT_NAME_SET_H
#define RESULTS_TEXT_NAME_SET_H

#include "results/support/arena.h"

#include <stdint.h>

#define NAME_ABSENT SIZE_MAX

/* Starts as {0}. The texts are not copied. */
struct name_set {
    const char **names;
    size_t count;
    size_t *slots; /* a name's number plus 1, or 0 */
    size_t slot_count;
};

/* The name's number, which is the former count if it is new. */
size_t name_set_add(struct arena *arena, struct name_set *set, const char *name);
size_t name_set_find(const struct name_set *set, const char *name);

/* "a, b, c", for messages; a long list ends with how many more there are. */
const char *name_set_list(struct arena *arena, const struct name_set *set);

#endif

/* The identity of a row, whatever the order of its axes or the spelling of its numbers. */
#ifndef COMPARE_ROW_KEY_H
#define COMPARE_ROW_KEY_H

#include "results/result.h"
#include "results/text/name_set.h"

/* Adds the names of the row's type and string axes. Those are compared as written on both sides,
 * since a CSV cannot say that its "1.000" is a string. */
void collect_text_axes(struct arena *arena, const struct result_row *row,
                       struct name_set *text_axes);

/* Also adds the axes on which these rows spell one number in two ways, as with versions 3.1
 * and 3.10. */
void collect_text_axes_of_side(struct arena *arena, const struct result_row *const *rows,
                               size_t count, struct name_set *text_axes);

/* `left_out` is one of the row's axes, or NULL. */
const char *row_key(struct arena *arena, const struct result_row *row,
                    const struct name_set *text_axes, const struct axis_value *left_out);

/* For each key, the places that have it and are not yet taken. Rows with equal keys pair in order.
 */
struct key_queues {
    struct arena *arena;
    struct name_set keys;
    size_t *first, *next; /* a place plus 1, or 0 */
    bool *taken;
};

struct key_queues key_queues_new(struct arena *arena, size_t places);
void key_queues_push_front(struct key_queues *queues, const char *key, size_t place);
/* NAME_ABSENT where none is left. */
size_t key_queues_take(struct key_queues *queues, const char *key);

#endif

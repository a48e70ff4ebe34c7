/* Memory that is freed all at once. Running out of memory aborts the program. */
#ifndef RESULTS_SUPPORT_ARENA_H
#define RESULTS_SUPPORT_ARENA_H

#include "results/support/error.h"

#include <stddef.h>

/* Starts as {0}. */
struct arena {
    struct arena_block *newest;
};

/* Zeroed, and aligned for any type. */
__attribute__((returns_nonnull)) void *arena_array(struct arena *arena, size_t count, size_t size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
char *arena_text(struct arena *arena, const char *text);
char *arena_text_n(struct arena *arena, const char *text, size_t length);
PRINTF_LIKE(2) char *arena_format(struct arena *arena, const char *format, ...);
void arena_free(struct arena *arena);

/* The array with room for one more item. It must have been built by this function alone. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size);

#define ARENA_NEW(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

/* Appends a zeroed item and gives its address, which holds until the next append. */
#define ARENA_APPEND(arena, items, count)                                                          \
    ((items) = arena_grow(arena, (void *)(items), count, sizeof *(items)), &(items)[(count)++])

#endif

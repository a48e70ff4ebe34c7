#include "results/support/arena.h"

#include "results/support/c_locale.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Blocks grow up to this, since most arenas are small and short-lived, and all is zeroed. Under
 * AddressSanitizer each allocation gets its own block, so that overruns show. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
enum { BLOCK_BYTES = 0 };
#else
enum { BLOCK_BYTES = 256 * 1024 };
#endif

struct arena_block {
    struct arena_block *older;
    size_t used, capacity;
    alignas(max_align_t) unsigned char bytes[];
};

static _Noreturn void out_of_memory(void)
{
    fputs("warpmark: out of memory\n", stderr);
    abort();
}

static struct arena_block *add_block(struct arena *arena, size_t bytes)
{
    size_t usual = arena->newest ? 4 * arena->newest->capacity : BLOCK_BYTES / 64;
    usual = usual > BLOCK_BYTES ? BLOCK_BYTES : usual;
    size_t capacity = bytes > usual ? bytes : usual;
    struct arena_block *block = calloc(1, sizeof *block + capacity);
    if (!block)
        out_of_memory();
    block->capacity = capacity;
    block->older = arena->newest;
    arena->newest = block;
    return block;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        out_of_memory();
    size_t bytes = count * size;
    struct arena_block *block = arena->newest;
    if (!block || block->used + bytes > block->capacity)
        block = add_block(arena, bytes);
    void *memory = block->bytes + block->used;
    block->used += (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return memory;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_array(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(struct arena *arena, const char *text)
{
    return arena_text_n(arena, text, strlen(text));
}

char *arena_text_n(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_array(arena, length + 1, 1), text, length);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    char *formatted = NULL;
    va_list arguments;
    va_start(arguments, format);
    locale_t users = uselocale(c_locale());
    int length = vasprintf(&formatted, format, arguments);
    uselocale(users);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    char *text = arena_text_n(arena, formatted, (size_t)length);
    free(formatted);
    return text;
}

void arena_free(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
{
    /* Capacities are powers of two, so the count alone says when the array is full. */
    if (count & (count - 1))
        return items;
    void *grown = arena_array(arena, count ? 2 * count : 1, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

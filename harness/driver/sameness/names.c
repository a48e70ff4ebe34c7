#include "harness/driver/sameness/code_hash.h"

#include "harness/driver/code/hash.h"

#include <ctype.h>
#include <string.h>

enum { HASH_DIGITS = 8 };

static bool is_hash(const char *at, const char *end)
{
    for (int i = 0; i < HASH_DIGITS; i++)
        if (at + i >= end || !isxdigit((unsigned char)at[i]))
            return false;
    return true;
}

/* nvcc generates names of the form MARKER HASH _ LENGTH _ FILE _ HASH, from the source's path and
 * contents. For a file with no external symbol it appends its process id. */
static void mask_generated_name(char *at, const char *end)
{
    if (!is_hash(at, end))
        return;
    memset(at, '0', HASH_DIGITS);
    size_t length = 0;
    for (at += HASH_DIGITS + 1; at < end && isdigit((unsigned char)*at) && length < 1000; at++)
        length = 10 * length + (size_t)(*at - '0');
    if ((ptrdiff_t)length + 2 >= end - at || !is_hash(at + length + 2, end))
        return;
    at += length + 2;
    memset(at, '0', HASH_DIGITS);
    at += HASH_DIGITS;
    if (at < end && *at == '_')
        while (++at < end && isdigit((unsigned char)*at))
            *at = '0';
}

static bool continues_a_name(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '-' ||
           character == '.';
}

/* Puts a mark in place of the text, and gives the new size. The rest is moved up, so that folders
 * with names of different lengths leave the same bytes. */
static size_t mask_whole(char *bytes, size_t size, const char *text, char mark)
{
    const size_t length = text ? strlen(text) : 0;
    char *kept = bytes;
    const char *rest = bytes;
    const char *end = bytes + size;
    for (const char *at = bytes; length && (at = memmem(at, (size_t)(end - at), text, length));) {
        const char *start = at;
        at += length;
        if (at < end && continues_a_name(*at))
            continue;
        memmove(kept, rest, (size_t)(start - rest));
        kept += start - rest;
        *kept++ = mark;
        rest = at;
    }
    memmove(kept, rest, (size_t)(end - rest));
    return (size_t)(kept - bytes) + (size_t)(end - rest);
}

uint64_t add_masked(uint64_t hash, const struct build_origin *origin, char *bytes, size_t size)
{
    static const char *const markers[] = {"_GLOBAL__N__", "_INTERNAL_"};
    if (!size)
        return hash;
    const char *end = bytes + size;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const size_t length = strlen(markers[i]);
        for (char *at = bytes; (at = memmem(at, (size_t)(end - at), markers[i], length));)
            mask_generated_name(at += length, end);
    }
    /* The build folder comes first, since it may lie within the sources. */
    size = mask_whole(bytes, size, origin->folder, '\1');
    size = mask_whole(bytes, size, origin->source, '\2');
    for (const char *const *name = origin->commit_names; name && *name; name++)
        size = mask_whole(bytes, size, *name, '\3');
    return hash_bytes(hash, bytes, size);
}

uint64_t add_masked_text(uint64_t hash, const struct build_origin *origin, const char *text)
{
    struct arena scratch = {0};
    hash = add_masked(hash, origin, arena_text(&scratch, text), strlen(text) + 1);
    arena_free(&scratch);
    return hash;
}

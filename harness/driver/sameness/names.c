#include "harness/driver/sameness/essence.h"

#include "harness/driver/code/fingerprint.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum { HASH_DIGITS = 8 };

bool matches_any(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

static bool is_hash(const char *at, const char *end)
{
    for (int i = 0; i < HASH_DIGITS; i++)
        if (at + i >= end || !isxdigit((unsigned char)at[i]))
            return false;
    return true;
}

/* Such a name is MARKER HASH _ LENGTH _ FILE _ HASH, the hashes being of the source's path and
 * contents. A file with no external symbol has the compiler's process id after it. */
static void mask_made_up_name(char *at, const char *end)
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

/* As __FILE__ leaves them, for messages. */
static void mask_source_folders(char *bytes, const char *end)
{
    static const char *const sources[] = {"*/*.c", "*/*.cc",  "*/*.cpp", "*/*.cu", "*/*.cuh",
                                          "*/*.h", "*/*.hpp", "*/*.inl", NULL};
    for (char *next = NULL; bytes < end && (next = memchr(bytes, 0, (size_t)(end - bytes)));
         bytes = next + 1) {
        char *start = bytes;
        while (isgraph((unsigned char)*start))
            start++;
        if (start == next && (*bytes == '/' || *bytes == '.') && matches_any(bytes, sources))
            memset(bytes, '/', (size_t)(strrchr(bytes, '/') - bytes));
    }
}

uint64_t add_masked(uint64_t hash, char *bytes, size_t size)
{
    static const char *const markers[] = {"_GLOBAL__N__", "_INTERNAL_"};
    if (!size)
        return hash;
    const char *end = bytes + size;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const size_t length = strlen(markers[i]);
        for (char *at = bytes; (at = memmem(at, (size_t)(end - at), markers[i], length));)
            mask_made_up_name(at += length, end);
    }
    mask_source_folders(bytes, end);
    return fingerprint_bytes(hash, bytes, size);
}

uint64_t add_masked_text(uint64_t hash, const char *text)
{
    struct arena scratch = {0};
    hash = add_masked(hash, arena_text(&scratch, text), strlen(text) + 1);
    arena_free(&scratch);
    return hash;
}

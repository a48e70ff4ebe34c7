#include "harness/driver/code/hash.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, hash);
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

bool hash_file(const char *path, uint64_t *hash, struct error *error)
{
    FILE *stream = fopen(path, "rbe");
    char chunk[1 << 16];
    *hash = 0;
    while (stream && !feof(stream) && !ferror(stream))
        *hash = hash_bytes(*hash, chunk, fread(chunk, 1, sizeof chunk, stream));
    bool whole = (stream && !ferror(stream)) || FAIL(error, "%s: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    return whole;
}

const char *hash_digits(struct arena *arena, uint64_t hash)
{
    return arena_format(arena, "%016" PRIx64, hash);
}

#include "harness/driver/plan/fingerprint.h"

#include "harness/worker/device/device.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t fingerprint_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return random_bits(hash, size) + host_device.checksum(bytes, size);
}

uint64_t fingerprint_text(uint64_t hash, const char *text)
{
    return fingerprint_bytes(hash, text, strlen(text));
}

const char *fingerprint_digits(struct arena *arena, uint64_t hash)
{
    return arena_format(arena, "%016" PRIx64, hash);
}

const char *fingerprint_file(struct arena *arena, const char *path)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return NULL;
    char chunk[1 << 16];
    uint64_t hash = 0;
    while (!feof(stream) && !ferror(stream))
        hash = fingerprint_bytes(hash, chunk, fread(chunk, 1, sizeof chunk, stream));
    bool whole = !ferror(stream);
    fclose(stream);
    return whole ? fingerprint_digits(arena, hash) : NULL;
}

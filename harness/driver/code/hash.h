/* Hashes that tell one build or plan from another. They guard against mix-ups, not forgery. */
#ifndef HARNESS_DRIVER_CODE_HASH_H
#define HARNESS_DRIVER_CODE_HASH_H

#include "results/support/arena.h"

#include <stdint.h>

/* Each call goes on from the hash so far, which starts as 0. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_text(uint64_t hash, const char *text);
bool hash_file(const char *path, uint64_t *hash, struct error *error);

/* As sixteen hexadecimal digits. */
const char *hash_digits(struct arena *arena, uint64_t hash);

#endif

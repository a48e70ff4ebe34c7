/* Hashes that tell one build or plan from another. They guard against mix-ups, not forgery. */
#ifndef HARNESS_DRIVER_CODE_FINGERPRINT_H
#define HARNESS_DRIVER_CODE_FINGERPRINT_H

#include "results/support/arena.h"

#include <stdint.h>

/* Each call goes on from the hash so far, which starts as 0. */
uint64_t fingerprint_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t fingerprint_text(uint64_t hash, const char *text);
bool fingerprint_file(const char *path, uint64_t *hash, struct error *error);

/* As sixteen hexadecimal digits. */
const char *fingerprint_digits(struct arena *arena, uint64_t hash);

#endif

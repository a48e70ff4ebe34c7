/* Hashes that tell one build or plan from another. They guard against mix-ups, not forgery. */
#ifndef HARNESS_DRIVER_PLAN_FINGERPRINT_H
#define HARNESS_DRIVER_PLAN_FINGERPRINT_H

#include "results/support/arena.h"

#include <stdint.h>

uint64_t fingerprint_text(uint64_t hash, const char *text);

/* As sixteen hexadecimal digits. */
const char *fingerprint_digits(struct arena *arena, uint64_t hash);

/* The digits for a file's contents, or NULL with errno set. */
const char *fingerprint_file(struct arena *arena, const char *path);

#endif

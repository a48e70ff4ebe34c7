/* A stretch of memory between two guards, kept from row to row and grown when needed. */
#ifndef HARNESS_WORKER_MODULE_REGION_H
#define HARNESS_WORKER_MODULE_REGION_H

#include "harness/worker/device/device.h"

/* Starts as {0}. */
struct region {
    char *data;
    size_t bytes;
    char *base;
    size_t capacity, guard_bytes;
    int guard_byte;
    bool mapped;
};

struct region_request {
    size_t bytes;
    size_t misalignment; /* bytes past a BUFFER_ALIGNMENT boundary */
    int guard_byte;
    bool mapped;
    bool exact; /* its own allocation with no guards, so that a sanitizer sees stray accesses */
};

/* False where it does not fit. The contents stay if `data` does. */
bool region_reserve(const struct device *device, struct region *region,
                    struct region_request request);
void region_release(const struct device *device, struct region *region);

/* "before the start" or "past the end" where a guard was overwritten; otherwise NULL. */
const char *region_damage(const struct device *device, const struct region *region);

#endif

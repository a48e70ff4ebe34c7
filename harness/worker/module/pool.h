/* The caching allocator behind wm_scratch and wm_borrow. */
#ifndef HARNESS_WORKER_MODULE_POOL_H
#define HARNESS_WORKER_MODULE_POOL_H

#include "harness/worker/module/region.h"

struct pool_block {
    struct region region;
    bool used_by_row, lent;
};

/* Starts with `arena` set. Its memory outlasts rows. */
struct pool {
    struct arena *arena; /* the worker's */
    struct pool_block *blocks;
    size_t count;
    size_t lent_bytes, peak_bytes;
};

void pool_start_row(struct pool *pool);
/* NULL where it does not fit. A repeated request costs no work on the device. */
void *pool_borrow(const struct device *device, struct pool *pool, size_t bytes, bool exact);
void pool_give_back(struct pool *pool, const void *memory);
/* As region_damage, for every block that this row used. */
const char *pool_damage(const struct device *device, const struct pool *pool);
/* Frees the blocks that this row has not used. */
void pool_trim(const struct device *device, struct pool *pool);

#endif

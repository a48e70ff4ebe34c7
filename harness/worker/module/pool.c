#include "harness/worker/module/pool.h"

enum { POOL_GUARD_BYTE = 0xc3, MOST_CACHED_BLOCKS = 64 };

void pool_start_row(struct pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        pool->blocks[i].used_by_row = pool->blocks[i].lent = false;
    pool->lent_bytes = pool->peak_bytes = 0;
}

/* A block of this very size, since its guards sit at its ends; else a new one; else any. */
static struct pool_block *choose_block(struct pool *pool, size_t bytes)
{
    struct pool_block *spare = NULL;
    for (struct pool_block *block = pool->blocks; block < pool->blocks + pool->count; block++) {
        if (block->lent)
            continue;
        /* Used blocks come first, so no match lies beyond an unused one. */
        if (!block->used_by_row || block->region.bytes == bytes)
            return block;
        spare = block;
    }
    return spare && pool->count >= MOST_CACHED_BLOCKS
               ? spare
               : ARENA_APPEND(pool->arena, pool->blocks, pool->count);
}

void *pool_borrow(const struct device *device, struct pool *pool, size_t bytes, bool exact)
{
    struct pool_block *block = choose_block(pool, bytes);

    if (!block->used_by_row || block->region.bytes != bytes || !block->region.data) {
        struct region_request request = {
            .bytes = bytes, .guard_byte = POOL_GUARD_BYTE, .exact = exact};
        if (!region_reserve(device, &block->region, request))
            return NULL;
    }
    block->used_by_row = block->lent = true;
    pool->lent_bytes += bytes;
    if (pool->lent_bytes > pool->peak_bytes)
        pool->peak_bytes = pool->lent_bytes;
    return block->region.data;
}

void pool_give_back(struct pool *pool, const void *memory)
{
    for (struct pool_block *block = pool->blocks; block < pool->blocks + pool->count; block++) {
        if (block->lent && block->region.data == memory) {
            block->lent = false;
            pool->lent_bytes -= block->region.bytes;
            return;
        }
    }
}

const char *pool_damage(const struct device *device, const struct pool *pool)
{
    const char *damage = NULL;
    for (size_t i = 0; i < pool->count && !damage; i++)
        if (pool->blocks[i].used_by_row)
            damage = region_damage(device, &pool->blocks[i].region);
    return damage;
}

void pool_trim(const struct device *device, struct pool *pool)
{
    for (size_t i = 0; i < pool->count; i++)
        if (!pool->blocks[i].used_by_row)
            region_release(device, &pool->blocks[i].region);
}

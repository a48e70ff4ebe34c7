#include "harness/driver/shard/agreement.h"

#include <string.h>

enum { MOST_NAMED = 10 };

static bool differ(const char *one, const char *other)
{
    return strcmp(one ? one : "", other ? other : "") != 0;
}

/* A result lists every visible GPU, used or not. */
static const char *measuring_model(const struct result *shard)
{
    for (size_t b = 0; b < shard->benchmark_count; b++) {
        for (size_t r = 0; r < shard->benchmarks[b].row_count; r++) {
            const struct result_device *device =
                result_find_device(shard, shard->benchmarks[b].rows[r].device);
            if (device)
                return device->name;
        }
    }
    return NULL;
}

/* The name of a benchmark that both ran, but from different modules; else NULL. */
static const char *rebuilt_benchmark(const struct result *one, const struct result *other)
{
    for (size_t i = 0; one && other && i < one->benchmark_count; i++) {
        const struct result_benchmark *ours = &one->benchmarks[i];
        for (size_t k = 0; k < other->benchmark_count; k++)
            if (!differ(ours->name, other->benchmarks[k].name) &&
                !differ(ours->executable, other->benchmarks[k].executable) &&
                differ(ours->build.module_hash, other->benchmarks[k].build.module_hash))
                return ours->name;
    }
    return NULL;
}

/* The plan's hash covers the builds and the GPU models too; the rest only finds the cause. */
static bool same_run(const struct result *one, const struct result *other, struct error *error)
{
    if (!one->reference != !other->reference)
        return FAIL(error, "one is from ab and the other from run");
    if (one->shard.count != other->shard.count)
        return FAIL(error, "they are shards of %u and of %u", one->shard.count, other->shard.count);
    if (!differ(one->shard.plan_hash, other->shard.plan_hash) &&
        one->shard.plan_rows == other->shard.plan_rows)
        return true;

    const char *model = measuring_model(one);
    const char *other_model = measuring_model(other);
    if (model && other_model && differ(model, other_model))
        return FAIL(error, "they come from different GPU models, %s and %s", model, other_model);
    const char *rebuilt = rebuilt_benchmark(one, other);
    if (!rebuilt)
        rebuilt = rebuilt_benchmark(one->reference, other->reference);
    if (rebuilt)
        return FAIL(error, "they come from different builds of %s", rebuilt);
    return FAIL(error, "they come from different builds, rows or settings");
}

static bool has_shard(const struct result *const *shards, size_t count, unsigned index)
{
    for (size_t i = 0; i < count; i++)
        if (shards[i]->shard.index == index)
            return true;
    return false;
}

static bool none_missing(struct arena *arena, const struct result *const *shards, size_t count,
                         struct error *error)
{
    unsigned total = shards[0]->shard.count;
    if (count == total)
        return true;
    const char *list = "";
    size_t named = 0;
    for (unsigned index = 1; named < total - count && named < MOST_NAMED; index++)
        if (!has_shard(shards, count, index))
            list = arena_format(arena, "%s%s%u/%u", list, named++ ? ", " : "", index, total);
    return FAIL(error, "missing shards: %s%s", list, named < total - count ? ", and more" : "");
}

bool shards_agree(struct arena *arena, const struct result *const *shards, size_t count,
                  struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct result *shard = shards[i];
        const struct result_shard *part = &shard->shard;
        if (!part->index || part->index > part->count || !part->plan_hash)
            return FAIL(error, "%s is not a shard: only JSON written under --shard can be merged",
                        shard->source);
        if (!same_run(shards[0], shard, error))
            return FAIL_WITHIN(error, "%s and %s do not belong together", shards[0]->source,
                               shard->source);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (shards[earlier]->shard.index == part->index)
                return FAIL(error, "duplicate shard %u/%u: in %s and in %s", part->index,
                            part->count, shards[earlier]->source, shard->source);
    }
    return none_missing(arena, shards, count, error);
}

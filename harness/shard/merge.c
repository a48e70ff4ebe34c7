#include "harness/shard/merge.h"

#include "harness/shard/agreement.h"
#include "results/read.h"
#include "results/text/name_set.h"

#include <string.h>

/* Where a row of the plan was measured. `row` is NULL until a shard has it. */
struct origin {
    const struct result *shard;
    const struct result_benchmark *benchmark;
    const struct result_row *row;
};

struct plan_origins {
    struct origin *items;
    size_t count;
};

static bool place_rows(const struct result *shard, struct plan_origins *plan, struct error *error)
{
    for (size_t b = 0; b < shard->benchmark_count; b++) {
        const struct result_benchmark *benchmark = &shard->benchmarks[b];
        for (size_t r = 0; r < benchmark->row_count; r++) {
            size_t index = benchmark->rows[r].plan_index;
            if (index >= plan->count || plan->items[index].row)
                return FAIL(error, "a row of %s is in another shard too, or in no plan",
                            benchmark->name);
            plan->items[index] = (struct origin){shard, benchmark, &benchmark->rows[r]};
        }
    }
    return true;
}

/* Shards of a one-GPU plan may each have been given another -d. Only a plan for several GPUs,
 * which repeats every row on each, has device ids that mean something. */
static bool spans_gpus(struct arena *arena, const struct plan_origins *plan)
{
    struct name_set labels = {0};
    int *devices = ARENA_NEW(arena, int, plan->count);
    for (const struct origin *origin = plan->items; origin < plan->items + plan->count; origin++) {
        size_t known = labels.count;
        size_t label = name_set_add(
            arena, &labels,
            arena_format(arena, "%s %s", origin->benchmark->name, row_label(arena, origin->row)));
        if (label < known && devices[label] != origin->row->device)
            return true;
        devices[label] = origin->row->device;
    }
    return false;
}

static void assign_device(struct arena *arena, struct result *merged, bool several,
                          const struct origin *origin, struct result_row *row)
{
    const struct result_device *measuring = result_find_device(origin->shard, row->device);
    if (!measuring)
        return;
    if (!several)
        row->device = 0;
    if (!result_find_device(merged, row->device)) {
        struct result_device *added = ARENA_APPEND(arena, merged->devices, merged->device_count);
        *added = *measuring;
        added->id = row->device;
    }
    if (!row->gpu_uuid)
        row->gpu_uuid = measuring->uuid;
}

static void add_rows(struct arena *arena, const struct plan_origins *plan, struct result *merged)
{
    bool several = spans_gpus(arena, plan);
    struct result_benchmark *benchmark = NULL;
    for (const struct origin *origin = plan->items; origin < plan->items + plan->count; origin++) {
        if (!benchmark || strcmp(benchmark->name, origin->benchmark->name) != 0) {
            benchmark = result_add_benchmark(arena, merged, origin->benchmark->name);
            benchmark->build = origin->benchmark->build;
            benchmark->result_on_host = origin->benchmark->result_on_host;
        }
        struct result_row *row = result_add_row(arena, benchmark);
        *row = *origin->row;
        assign_device(arena, merged, several, origin, row);
    }
}

/* Nodes may differ in CPU and driver; the merged result names them all. */
static void name_machines(struct arena *arena, const struct result *const *shards, size_t count,
                          struct result *merged)
{
    struct name_set cpus = {0};
    struct name_set drivers = {0};
    for (size_t i = 0; i < count; i++) {
        if (shards[i]->cpu)
            name_set_add(arena, &cpus, shards[i]->cpu);
        if (shards[i]->driver)
            name_set_add(arena, &drivers, shards[i]->driver);
    }
    merged->cpu = cpus.count ? name_set_list(arena, &cpus) : NULL;
    merged->driver = drivers.count ? name_set_list(arena, &drivers) : NULL;
}

static struct result *merge_side(struct arena *arena, const struct result *const *shards,
                                 size_t count, size_t plan_rows, struct error *error)
{
    struct plan_origins plan = {ARENA_NEW(arena, struct origin, plan_rows), plan_rows};
    for (size_t i = 0; i < count; i++) {
        if (!place_rows(shards[i], &plan, error)) {
            error_add_context(error, "%s", shards[i]->source);
            return NULL;
        }
    }
    for (size_t i = 0; i < plan.count; i++) {
        if (!plan.items[i].row) {
            error_set(error, "no shard holds row %zu of the %zu planned", i + 1, plan.count);
            return NULL;
        }
    }
    struct result *merged = arena_copy(arena, shards[0], 1, sizeof *merged);
    merged->shard = (struct result_shard){0};
    merged->benchmarks = NULL;
    merged->devices = NULL;
    merged->benchmark_count = merged->device_count = 0;
    name_machines(arena, shards, count, merged);
    add_rows(arena, &plan, merged);
    return merged;
}

struct result *shards_merge(struct arena *arena, const struct result *const *shards, size_t count,
                            struct error *error)
{
    if (!shards_agree(arena, shards, count, error))
        return NULL;
    size_t plan_rows = shards[0]->shard.plan_rows;
    if (plan_rows > MAX_FILE_ROWS) {
        error_set(error, "%s: a result holds at most %d rows", shards[0]->source, MAX_FILE_ROWS);
        return NULL;
    }
    const struct result **ordered = ARENA_NEW(arena, const struct result *, count);
    const struct result **references = ARENA_NEW(arena, const struct result *, count);
    for (size_t i = 0; i < count; i++) {
        ordered[shards[i]->shard.index - 1] = shards[i];
        references[shards[i]->shard.index - 1] = shards[i]->reference;
    }
    struct result *merged = merge_side(arena, ordered, count, plan_rows, error);
    if (!merged || !merged->reference)
        return merged;
    merged->reference = merge_side(arena, references, count, plan_rows, error);
    return merged->reference ? merged : NULL;
}

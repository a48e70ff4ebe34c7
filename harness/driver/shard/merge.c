#include "harness/driver/shard/merge.h"

#include "harness/driver/shard/agreement.h"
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
        size_t label =
            name_set_add(arena, &labels,
                         arena_format(arena, "%s %s", benchmark_full_name(arena, origin->benchmark),
                                      row_label(arena, origin->row)));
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
        const struct result_benchmark *source = origin->benchmark;
        if (!benchmark || strcmp(benchmark->name, source->name) != 0 ||
            strcmp(benchmark->executable ? benchmark->executable : "",
                   source->executable ? source->executable : "") != 0) {
            benchmark = result_add_benchmark(arena, merged, origin->benchmark->name);
            *benchmark = *origin->benchmark;
            benchmark->rows = NULL;
            benchmark->row_count = 0;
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

/* The shards of one side, in order. `run` has one side and `ab` two. */
struct merged_side {
    const struct result **shards;
    struct plan_origins plan;
};

static bool gather_side(struct arena *arena, const struct result *const *shards, size_t count,
                        bool reference, struct merged_side *side, struct error *error)
{
    size_t rows = shards[0]->shard.plan_rows;
    side->shards = ARENA_NEW(arena, const struct result *, count);
    side->plan = (struct plan_origins){ARENA_NEW(arena, struct origin, rows), rows};
    for (size_t i = 0; i < count; i++) {
        const struct result *shard = reference ? shards[i]->reference : shards[i];
        side->shards[shards[i]->shard.index - 1] = shard;
        if (shard && !place_rows(shard, &side->plan, error))
            return FAIL_WITHIN(error, "%s", shards[i]->source);
    }
    return true;
}

static bool gather(struct arena *arena, const struct result *const *shards, size_t count,
                   struct merged_side *cmp, struct merged_side *ref, struct error *error)
{
    size_t rows = shards[0]->shard.plan_rows;
    if (rows > MAX_FILE_ROWS)
        return FAIL(error, "%s: a result holds at most %d rows", shards[0]->source, MAX_FILE_ROWS);
    if (!gather_side(arena, shards, count, false, cmp, error) ||
        !gather_side(arena, shards, count, true, ref, error))
        return false;
    /* A row that was added or removed is on one side only. */
    for (size_t i = 0; i < rows; i++)
        if (!cmp->plan.items[i].row && !ref->plan.items[i].row)
            return FAIL(error, "no shard holds row %zu of the %zu planned", i + 1, rows);
    return true;
}

static struct result *merge_side(struct arena *arena, const struct merged_side *side, size_t count)
{
    struct plan_origins present = {0};
    for (size_t i = 0; i < side->plan.count; i++)
        if (side->plan.items[i].row)
            *ARENA_APPEND(arena, present.items, present.count) = side->plan.items[i];

    struct result *merged = arena_copy(arena, side->shards[0], 1, sizeof *merged);
    merged->shard = (struct result_shard){0};
    merged->benchmarks = NULL;
    merged->devices = NULL;
    merged->benchmark_count = merged->device_count = 0;
    name_machines(arena, side->shards, count, merged);
    if (present.count)
        add_rows(arena, &present, merged);
    return merged;
}

struct result *shards_merge(struct arena *arena, const struct result *const *shards, size_t count,
                            struct error *error)
{
    struct merged_side cmp;
    struct merged_side ref;
    if (!shards_agree(arena, shards, count, error) ||
        !gather(arena, shards, count, &cmp, &ref, error))
        return NULL;
    struct result *merged = merge_side(arena, &cmp, count);
    if (merged->reference)
        merged->reference = merge_side(arena, &ref, count);
    return merged;
}

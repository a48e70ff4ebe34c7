#include "results/json/layout.h"

#include <string.h>

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "FIELD_WHOLE stands for both");

/* The kind and offset of a member. */
#define MEMBER(type, member)                                                                       \
    _Generic(((type *)0)->member, const char *: FIELD_TEXT, double: FIELD_REAL,                    \
             int64_t: FIELD_WHOLE, uint64_t: FIELD_WHOLE, unsigned: FIELD_UNSIGNED,                \
             bool: FIELD_BOOL), offsetof(type, member)
#define DEVICE(member) #member, MEMBER(struct result_device, member)
#define RESULT(member) MEMBER(struct result, member)
#define BENCHMARK(member) MEMBER(struct result_benchmark, member)
#define ROW(member) MEMBER(struct result_row, member)
#define METHOD(member) #member, ROW(method.member)
#define TIMING(member) MEMBER(struct timing, member)
#define OUTCOME(member) #member, MEMBER(struct paired_outcome, member)
#define WORK(member) #member, MEMBER(struct work_item, member)
#define WORK_AMOUNT(member) #member, FIELD_AMOUNT, offsetof(struct work_item, member)

const struct field device_fields[] = {
    {DEVICE(name)},
    {DEVICE(sm_version)},
    {DEVICE(ptx_version)},
    {DEVICE(sm_default_clock_rate)},
    {DEVICE(number_of_sms)},
    {DEVICE(max_blocks_per_sm)},
    {DEVICE(max_threads_per_sm)},
    {DEVICE(max_threads_per_block)},
    {DEVICE(registers_per_sm)},
    {DEVICE(registers_per_block)},
    {DEVICE(global_memory_size)},
    {DEVICE(global_memory_bus_peak_clock_rate)},
    {DEVICE(global_memory_bus_width)},
    {DEVICE(global_memory_bus_bandwidth)},
    {DEVICE(l2_cache_size)},
    {DEVICE(shared_memory_per_sm)},
    {DEVICE(shared_memory_per_block)},
    {DEVICE(ecc_state)},
    {0},
};

const struct field result_fields[] = {
    {"date", RESULT(date)},
    {"driver", RESULT(driver)},
    {"cpu", RESULT(cpu)},
    {"commit", RESULT(commit)},
    {"uncommitted", RESULT(uncommitted)},
    {"cache_mode", RESULT(cache_mode)},
    {"seed", RESULT(seed)},
    {"min_samples", RESULT(min_samples)},
    {"timeout", RESULT(timeout)},
    {"shard_index", RESULT(shard.index)},
    {"shard_count", RESULT(shard.count)},
    {"plan_rows", RESULT(shard.plan_rows)},
    {"plan_hash", RESULT(shard.plan_hash)},
    {"paired_rows", RESULT(pairing.table_rows)},
    {"confidence", RESULT(pairing.confidence)},
    {"min_effect", RESULT(pairing.min_effect)},
    {"resolution", RESULT(pairing.resolution)},
    {"tolerance", FIELD_AMOUNT, offsetof(struct result, pairing.tolerance)},
    {"floor", FIELD_AMOUNT, offsetof(struct result, pairing.floor)},
    {"by_event_time", RESULT(pairing.by_event_time)},
    {"by_device_time", RESULT(pairing.by_device_time)},
    {0},
};

const struct field benchmark_fields[] = {
    {"executable", BENCHMARK(executable)},
    {"commit", BENCHMARK(build.commit)},
    {"compiler", BENCHMARK(build.compiler)},
    {"flags", BENCHMARK(build.flags)},
    {"build_type", BENCHMARK(build.type)},
    {"cccl", BENCHMARK(build.cccl)},
    {"cccl_source", BENCHMARK(build.cccl_source)},
    {"module_hash", BENCHMARK(build.module_hash)},
    {"path", BENCHMARK(build.path)},
    {"result_on_host", BENCHMARK(result_on_host)},
    {0},
};

const struct field row_fields[] = {
    {"skipped_with_other_side", ROW(skipped_with_other_side)},
    {"unchanged_code", ROW(unchanged_code)},
    {"throttled_samples", ROW(throttled_samples)},
    {"stalled_samples", ROW(stalled_samples)},
    {"bytes_moved", ROW(bytes_moved)},
    {"plan_index", ROW(plan_index)},
    {"gpu_uuid", ROW(gpu_uuid)},
    {METHOD(held)},
    {METHOD(batch)},
    {METHOD(cache_mode)},
    {METHOD(timer_step)},
    {METHOD(timer_floor)},
    {METHOD(processes)},
    {METHOD(checked_calls)},
    {"no_device_time", ROW(no_device_time)},
    {"work_hash", ROW(work_hash)},
    {0},
};

const struct field timing_fields[] = {
    {"noise", FIELD_NOISE, offsetof(struct timing, noise)},
    {"min", TIMING(min)},
    {"q1", TIMING(q1)},
    {"median", TIMING(median)},
    {"q3", TIMING(q3)},
    {"max", TIMING(max)},
    {"count", TIMING(count)},
    {0},
};

const struct field outcome_fields[] = {
    {OUTCOME(ref)},
    {OUTCOME(cmp)},
    {OUTCOME(low)},
    {OUTCOME(high)},
    {OUTCOME(processes)},
    {OUTCOME(method)},
    {"resolution", FIELD_AMOUNT, offsetof(struct paired_outcome, resolution)},
    {0},
};

const struct field work_fields[] = {
    {WORK(name)},         {WORK_AMOUNT(count)}, {WORK_AMOUNT(seconds)},   {WORK(registers)},
    {WORK(shared_bytes)}, {WORK(local_bytes)},  {WORK_AMOUNT(occupancy)}, {WORK(limited_by)},
    {WORK_AMOUNT(bytes)}, {WORK(code_hash)},    {WORK(instructions)},     {0},
};

static const char cold[] = "nv/cold/";

static void add_field(struct arena *arena, struct summary_fields *list, const char *tag,
                      struct summary_field field)
{
    field.gpu_tag = field.cpu_only_tag = tag;
    if (field.metric == METRIC_GPU_TIME)
        field.cpu_only_tag = NULL;
    else if (!strncmp(tag, cold, strlen(cold)))
        field.cpu_only_tag = arena_format(arena, "nv/cpu_only/%s", tag + strlen(cold));
    *ARENA_APPEND(arena, list->items, list->count) = field;
}

/* These stand beside the mean, in the tags that NVBench has for them. */
static void add_spread(struct arena *arena, struct summary_fields *list, enum metric_id id)
{
    const char *tag = known_metrics[id].tag;
    int stem = (int)(strlen(tag) - strlen("mean"));
    for (const struct field *field = timing_fields; field->kind != FIELD_WHOLE; field++) {
        bool noise = field->kind == FIELD_NOISE;
        add_field(arena, list,
                  arena_format(arena, "%.*s%s", stem, tag, noise ? "stdev/relative" : field->key),
                  (struct summary_field){.title = noise ? "Noise" : NULL,
                                         .hint = noise ? "percentage" : NULL,
                                         id,
                                         FIELD_REAL,
                                         field->offset});
    }
}

struct summary_fields list_summary_fields(struct arena *arena)
{
    static const struct summary_field counts[] = {
        {"nv/cold/sample_size", NULL, "Samples", "sample_size", METRIC_GPU_TIME, TIMING(count)},
        {NULL, "nv/cpu_only/sample_size", "Samples", "sample_size", METRIC_CPU_TIME, TIMING(count)},
        {"nv/batch/sample_size", NULL, "Samples", "sample_size", METRIC_BATCH_TIME, TIMING(count)}};
    struct summary_fields list = {0};
    *ARENA_APPEND(arena, list.items, list.count) = counts[0];
    *ARENA_APPEND(arena, list.items, list.count) = counts[1];
    for (enum metric_id id = 0; id < KNOWN_METRICS; id++) {
        const struct metric *metric = &known_metrics[id];
        if (id == METRIC_BATCH_TIME)
            *ARENA_APPEND(arena, list.items, list.count) = counts[2];
        if (id != METRIC_SCRATCH)
            add_field(arena, &list, metric->tag,
                      (struct summary_field){.title = metric->hidden ? NULL : metric->title,
                                             .hint = metric->hint,
                                             id,
                                             TIMING(mean)});
        if (id == METRIC_CPU_TIME || id == METRIC_GPU_TIME)
            add_spread(arena, &list, id);
    }
    return list;
}

const char *const axis_type_names[] = {"type", "int64", "float64", "string", NULL};
const char *const row_state_names[] = {"measured", "skipped", "error", NULL};
const char *const row_check_names[] = {"unknown", "unchecked", "passed", "failed", NULL};
const char *const trend_names[] = {"undecided", "same", "fast", "slow", NULL};
const char *const work_kind_names[] = {"kernel", "copy", "set", "wait", NULL};

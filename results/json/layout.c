#include "results/json/layout.h"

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
    {0},
};

const struct field benchmark_fields[] = {
    {"commit", BENCHMARK(build.commit)},
    {"compiler", BENCHMARK(build.compiler)},
    {"flags", BENCHMARK(build.flags)},
    {"cccl", BENCHMARK(build.cccl)},
    {"cccl_source", BENCHMARK(build.cccl_source)},
    {"module_hash", BENCHMARK(build.module_hash)},
    {"result_on_host", BENCHMARK(result_on_host)},
    {0},
};

const struct field row_fields[] = {
    {"skipped_with_other_side", ROW(skipped_with_other_side)},
    {"throttled_samples", ROW(throttled_samples)},
    {"stalled_samples", ROW(stalled_samples)},
    {"bytes_moved", ROW(bytes_moved)},
    {"scratch_bytes", ROW(scratch_bytes)},
    {"plan_index", ROW(plan_index)},
    {"gpu_uuid", ROW(gpu_uuid)},
    {0},
};

#define COLD(tail) "nv/cold/" tail, NULL
#define EITHER(tail) "nv/cold/" tail, "nv/cpu_only/" tail

const struct summary_field summary_fields[] = {
    {COLD("sample_size"), "Samples", "sample_size", ROW(gpu.count)},
    {NULL, "nv/cpu_only/sample_size", "Samples", "sample_size", ROW(cpu.count)},
    {EITHER("time/cpu/mean"), "CPU Time", "duration", ROW(cpu.mean)},
    {EITHER("time/cpu/stdev/relative"), "Noise", "percentage", ROW(cpu.noise)},
    {COLD("time/gpu/mean"), "GPU Time", "duration", ROW(gpu.mean)},
    {COLD("time/gpu/stdev/relative"), "Noise", "percentage", ROW(gpu.noise)},
    {EITHER("bw/item_rate"), "Elem/s", "item_rate", ROW(items_per_second)},
    {EITHER("bw/global/bytes_per_second"), "GlobalMem BW", "byte_rate", ROW(bytes_per_second)},
    {EITHER("bw/global/utilization"), "BWUtil", "percentage", ROW(utilization)},
    {"nv/batch/sample_size", NULL, "Samples", "sample_size", ROW(batch_count)},
    {"nv/batch/time/gpu/mean", NULL, "Batch GPU", "duration", ROW(batch_time)},
    {EITHER("time/cpu/min"), NULL, NULL, ROW(cpu.min)},
    {EITHER("time/cpu/q1"), NULL, NULL, ROW(cpu.q1)},
    {EITHER("time/cpu/median"), NULL, NULL, ROW(cpu.median)},
    {EITHER("time/cpu/q3"), NULL, NULL, ROW(cpu.q3)},
    {EITHER("time/cpu/max"), NULL, NULL, ROW(cpu.max)},
    {COLD("time/gpu/min"), NULL, NULL, ROW(gpu.min)},
    {COLD("time/gpu/q1"), NULL, NULL, ROW(gpu.q1)},
    {COLD("time/gpu/median"), NULL, NULL, ROW(gpu.median)},
    {COLD("time/gpu/q3"), NULL, NULL, ROW(gpu.q3)},
    {COLD("time/gpu/max"), NULL, NULL, ROW(gpu.max)},
    {COLD("sm_clock_rate/mean"), NULL, NULL, ROW(clock_rate)},
    {EITHER("walltime"), NULL, NULL, ROW(walltime)},
    {0},
};

const char *const axis_type_names[] = {"type", "int64", "float64", "string", NULL};
const char *const row_state_names[] = {"measured", "skipped", "error", NULL};
const char *const row_check_names[] = {"unknown", "unchecked", "passed", "failed", NULL};

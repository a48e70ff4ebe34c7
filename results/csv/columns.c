#include "results/csv/columns.h"

#include "results/result.h"

#define ROW(member) offsetof(struct result_row, member)

const struct csv_column csv_columns[] = {
    {"Samples", true, ROW(gpu.count)},
    {"CPU Time (sec)", false, ROW(cpu.mean)},
    {"Noise", false, ROW(cpu.noise)},
    {"GPU Time (sec)", false, ROW(gpu.mean)},
    {"Noise", false, ROW(gpu.noise)},
    {"Elem/s (elem/sec)", false, ROW(items_per_second)},
    {"GlobalMem BW (bytes/sec)", false, ROW(bytes_per_second)},
    {"BWUtil", false, ROW(utilization)},
    {"Samples", true, ROW(batch_count)},
    {"Batch GPU (sec)", false, ROW(batch_time)},
    {"Scratch (bytes)", false, ROW(scratch_bytes)},
    {0},
};

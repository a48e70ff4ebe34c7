#include "results/csv/columns.h"

const struct csv_column csv_columns[] = {
    {"Samples", true, ROW_OFFSET(gpu.count)},
    {"CPU Time (sec)", false, ROW_OFFSET(cpu.mean)},
    {"Noise", false, ROW_OFFSET(cpu.noise)},
    {"GPU Time (sec)", false, ROW_OFFSET(gpu.mean)},
    {"Noise", false, ROW_OFFSET(gpu.noise)},
    {"Elem/s (elem/sec)", false, ROW_OFFSET(items_per_second)},
    {"GlobalMem BW (bytes/sec)", false, ROW_OFFSET(bytes_per_second)},
    {"BWUtil", false, ROW_OFFSET(utilization)},
    {"Samples", true, ROW_OFFSET(batch_count)},
    {"Batch GPU (sec)", false, ROW_OFFSET(batch_time)},
    {"Scratch (bytes)", false, ROW_OFFSET(scratch_bytes)},
    {0},
};

#include "tests/results/examples.h"

#include "results/migration/process_times.h"
#include "results/text/units.h"

#include <inttypes.h>
#include <math.h>

static struct result_row *add_example_row(struct arena *arena, struct result_benchmark *benchmark,
                                          int device, const char *elements)
{
    const struct axis_value axes[] = {{"T{ct}", AXIS_TYPE, false, "I8"},
                                      {"Elements", AXIS_INT, true, elements},
                                      {"Ratio", AXIS_FLOAT, false, "0.5"},
                                      {"Entropy", AXIS_STRING, false, "1.000"}};
    struct result_row *row = result_add_row(arena, benchmark);
    row->device = device;
    row->axes = arena_copy(arena, axes, COUNT_OF(axes), sizeof *axes);
    row->axis_count = COUNT_OF(axes);
    row->plan_index = benchmark->row_count + 10;
    return row;
}

static void measure_on_gpu(struct arena *arena, struct result_row *row, double time)
{
    struct timing timing = {time,        0.01,        time * 0.98, time * 0.99, time * 1.001,
                            time * 1.01, time * 1.03, 32,          NULL};
    row_add_timing(arena, row, METRIC(GPU_TIME), timing);
    timing = unknown_timing;
    timing.mean = time * 0.75;
    timing.count = 640;
    row_add_timing(arena, row, METRIC(BATCH_TIME), timing);
    row_add_value(arena, row, METRIC(CLOCK_RATE), 1.5e9);
    row_add_value(arena, row, METRIC(UTILIZATION), 0.125);
    row->throttled_samples = 3;
    row->stalled_samples = 56;
    row->gpu_uuid = "GPU-2222";
}

static void measure_example(struct arena *arena, struct result *result, struct result_row *row,
                            double time)
{
    static const char *warnings[] = {"at the timer's floor"};
    const double times[] = {time, time * 1.001, time, time * 0.999, time * 1.001, time};
    row->check = CHECK_PASSED;
    row->warnings = warnings;
    row->warning_count = COUNT_OF(warnings);
    row->bytes_moved = 131072;
    row_add_value(arena, row, metric_of_figure(arena, &result->metrics, "Matches"), 12345);
    row_add_timing(arena, row, METRIC(CPU_TIME),
                   (struct timing){3e-4, 0.02, 2.7e-4, 2.8e-4, 2.9e-4, 3.1e-4, 3.3e-4, 30, NULL});
    row_add_value(arena, row, METRIC(WALLTIME), 0.25);
    row_add_value(arena, row, METRIC(ITEM_RATE), 65536 / time);
    row_add_value(arena, row, METRIC(BYTE_RATE), 131072 / time);
    row_add_value(arena, row, METRIC(SCRATCH), 511);
    if (row->device != NO_DEVICE)
        measure_on_gpu(arena, row, time);
    struct process_values *values = ARENA_NEW(arena, struct process_values, 1);
    values->typical = arena_copy(arena, times, COUNT_OF(times), sizeof time);
    values->count = COUNT_OF(times);
    row_find(row, row_time_metric(row))->processes = values;
}

static struct result *example_side(struct arena *arena, double time)
{
    static const char *const argv[] = {"warpmark", "ab", "old", "new"};
    static struct result_device device = {
        1,    "Example GPU", "GPU-1111", 900,    901,   1500000000,  100,
        32,   2048,          1024,       65536,  65535, 68719476736, 2000000000,
        4000, 2000000000000, 33554432,   131072, 49152, true};
    struct result *result = ARENA_NEW(arena, struct result, 1);
    *result = (struct result){
        .argv = argv,
        .argc = COUNT_OF(argv),
        .date = "2026-01-02T03:04:05Z",
        .driver = "13.0",
        .cpu = "Example CPU",
        .cache_mode = "dirty",
        .seed = "18446744073709551615",
        .min_samples = 10,
        .timeout = 15,
        .shard = {2, 3, 15, "abc123"},
        .pairing = {.table_rows = 5, .confidence = 0.95, .min_effect = 0.005, .resolution = 0.02},
        .devices = &device,
        .device_count = 1};
    struct result_benchmark *gpu = result_add_benchmark(arena, result, "cub.bench.sum.basic.base");
    gpu->build = (struct result_build){"0123abc", "nvcc 13.0", "-O3",  "3.0.1",
                                       "toolkit", NULL,        "f00d", "build/sum.so"};
    gpu->result_on_host = true;
    measure_example(arena, result, add_example_row(arena, gpu, 1, "65536"), time);
    measure_example(arena, result, add_example_row(arena, gpu, 1, "1000003"), time * 3);
    struct result_row *row = add_example_row(arena, gpu, 1, "1048576");
    row->state = ROW_ERROR;
    row->check = CHECK_FAILED;
    row->reason = "element 7 is 3, not 4";
    row = add_example_row(arena, gpu, 1, "268435456");
    row->state = ROW_SKIPPED;
    row->skipped_with_other_side = true;
    row->reason = "out of memory";
    struct result_benchmark *host =
        result_add_benchmark(arena, result, "host.bench.sum.basic.base");
    measure_example(arena, result, add_example_row(arena, host, NO_DEVICE, "65536"), time * 2);
    return result;
}

struct result *version_1_result(struct arena *arena)
{
    struct result *result = example_side(arena, 1.1e-4);
    result->reference = example_side(arena, 1e-4);
    migrate_process_times(arena, result);
    return result;
}

struct result *example_result(struct arena *arena)
{
    static struct work_item work[] = {
        {WORK_KERNEL,
         "reduce<int>",
         2,
         6e-5,
         {132, 1, 1},
         {256, 2, 1},
         40,
         1024,
         8,
         0.75,
         "registers",
         0,
         "00c0ffee00c0ffee",
         112},
        {.kind = WORK_COPY, .name = "device to host", .count = 1, .seconds = 2e-6, .bytes = 4}};
    struct result *result = version_1_result(arena);
    struct result_row *row = result->benchmarks[0].rows;
    *ARENA_APPEND(arena, result->notes, result->note_count) = "The sides share a library.";
    result->benchmarks[0].executable = "cub.bench.sum";
    row->method = (struct timing_method){true, 8, "dirty", 32e-9, 4e-6, 6, 30};
    row->work = work;
    row->work_count = COUNT_OF(work);
    struct process_values *values =
        arena_copy(arena, row_find(row, METRIC(GPU_TIME))->processes, 1, sizeof *values);
    values->means = values->typical;
    row_add_timing(arena, row, METRIC(DEVICE_TIME), *row_timing(row))->processes = values;
    row[1].no_device_time = "records were dropped";
    row[3].unchanged_code = true;
    return result;
}

uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*seed >> 11) % limit;
}

struct dice {
    struct arena *arena;
    uint64_t seed;
    bool printable;
};

static double random_time(struct dice *dice)
{
    double fraction = 1 + ldexp((double)random_below(&dice->seed, UINT64_C(1) << 52), -52);
    return ldexp(fraction, -(int)random_below(&dice->seed, 30));
}

/* The serial number keeps names distinct, and no name looks like a number. */
static const char *random_name(struct dice *dice, size_t serial)
{
    static const char *const pieces[] = {
        "a",   "Zq", "_", "|", "\\",  "\"", ",",   ";",      "'",          "=",  "-",  "@",
        "<b>", "&",  "*", "`", "[x]", "#",  "x y", "\u00e9", "\U0001F600", "\n", "\t", "\033[31m"};
    const char *name = "";
    for (uint64_t left = 1 + random_below(&dice->seed, 4); left > 0; left--)
        name = arena_format(
            dice->arena, "%s%s", name,
            pieces[random_below(&dice->seed, COUNT_OF(pieces) - (dice->printable ? 3 : 0))]);
    return arena_format(dice->arena, "%sn%zu", name, serial);
}

static const char *random_axis_text(struct dice *dice, const struct axis_value *axis)
{
    if (axis->type == AXIS_FLOAT)
        return format_exact(dice->arena, (double)random_below(&dice->seed, 64) / 16);
    if (axis->type != AXIS_INT)
        return random_name(dice, 0);
    int64_t power = INT64_C(1) << random_below(&dice->seed, 62);
    return arena_format(dice->arena, "%" PRId64, random_below(&dice->seed, 3) ? power : 5 - power);
}

static struct timing random_timing(struct dice *dice, uint64_t count)
{
    struct timing timing = {.count = count};
    double *const fields[] = {&timing.mean,   &timing.noise, &timing.min, &timing.q1,
                              &timing.median, &timing.q3,    &timing.max};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = random_time(dice);
    if (!random_below(&dice->seed, 5))
        timing.noise = INFINITY;
    return timing;
}

static void fill_random_row(struct dice *dice, struct result *result, struct result_row *row)
{
    row->state = random_below(&dice->seed, 3) ? ROW_MEASURED : 1 + random_below(&dice->seed, 2);
    row->check = random_below(&dice->seed, CHECK_FAILED);
    if (row->state != ROW_MEASURED) {
        row->reason = random_name(dice, 0);
        return;
    }
    uint64_t count = 1 + random_below(&dice->seed, 100000);
    row_add_timing(dice->arena, row, METRIC(CPU_TIME), random_timing(dice, count));
    if (row->device != NO_DEVICE)
        row_add_timing(dice->arena, row, METRIC(GPU_TIME), random_timing(dice, count));
    row_add_value(dice->arena, row, METRIC(BYTE_RATE), 1 / random_time(dice));
    row_add_value(dice->arena, row, METRIC(SCRATCH), (double)random_below(&dice->seed, 1000));
    if (random_below(&dice->seed, 2)) {
        const char *name = random_name(dice, 99);
        row_add_value(dice->arena, row, metric_of_figure(dice->arena, &result->metrics, name),
                      -random_time(dice));
    }
    if (random_below(&dice->seed, 2))
        *ARENA_APPEND(dice->arena, row->warnings, row->warning_count) = random_name(dice, 0);
}

static void add_random_benchmark(struct dice *dice, struct result *result)
{
    struct result_benchmark *benchmark =
        result_add_benchmark(dice->arena, result, random_name(dice, result->benchmark_count));
    struct axis_value axes[4];
    size_t axis_count = random_below(&dice->seed, COUNT_OF(axes) + 1);
    int device = (int)random_below(&dice->seed, 3) - 1;
    for (size_t i = 0; i < axis_count; i++) {
        axes[i] = (struct axis_value){.name = random_name(dice, 10 * result->benchmark_count + i)};
        axes[i].type = random_below(&dice->seed, 4);
        axes[i].pow2 = axes[i].type == AXIS_INT && random_below(&dice->seed, 2);
    }
    for (uint64_t left = 1 + random_below(&dice->seed, 6); left > 0; left--) {
        struct result_row *row = result_add_row(dice->arena, benchmark);
        row->device = device;
        for (size_t i = 0; i < axis_count; i++)
            axes[i].text = random_axis_text(dice, &axes[i]);
        row->axes = arena_copy(dice->arena, axes, axis_count, sizeof *axes);
        row->axis_count = axis_count;
        fill_random_row(dice, result, row);
    }
}

struct result *random_result(struct arena *arena, uint64_t seed, bool printable)
{
    struct dice dice = {arena, seed, printable};
    struct result *result = ARENA_NEW(arena, struct result, 1);
    result->timeout = random_time(&dice);
    for (int id = 0; id < 2; id++)
        *ARENA_APPEND(arena, result->devices, result->device_count) =
            (struct result_device){.id = id, .name = random_name(&dice, 0)};
    for (uint64_t left = 1 + random_below(&dice.seed, 4); left > 0; left--)
        add_random_benchmark(&dice, result);
    return result;
}

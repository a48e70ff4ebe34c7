#include "results/result.h"

#include "results/support/order.h"
#include "results/support/selection.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_SAMPLES_FOR_NOISE = 5 };

static const struct timing unknown_timing = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, 0, NULL};

struct result_benchmark *result_add_benchmark(struct arena *arena, struct result *result,
                                              const char *name)
{
    struct result_benchmark *benchmark =
        ARENA_APPEND(arena, result->benchmarks, result->benchmark_count);
    *benchmark = (struct result_benchmark){.name = name};
    return benchmark;
}

struct result_row *result_add_row(struct arena *arena, struct result_benchmark *benchmark)
{
    struct result_row *row = ARENA_APPEND(arena, benchmark->rows, benchmark->row_count);
    *row = (struct result_row){.device = NO_DEVICE, .gpu = unknown_timing, .cpu = unknown_timing};
    row->batch_time = row->walltime = row->clock_rate = NAN;
    row->items_per_second = row->bytes_per_second = row->utilization = NAN;
    row->bytes_moved = row->scratch_bytes = NAN;
    return row;
}

const struct timing *row_timing(const struct result_row *row)
{
    return row->device == NO_DEVICE ? &row->cpu : &row->gpu;
}

const struct axis_value *row_axis(const struct result_row *row, const char *name)
{
    const struct axis_value *found = NULL;
    for (size_t i = 0; i < row->axis_count; i++) {
        if (!strcmp(row->axes[i].name, name))
            return &row->axes[i];
        if (!found && axis_names_match(row->axes[i].name, name))
            found = &row->axes[i];
    }
    return found;
}

const struct figure *row_figure(const struct result_row *row, const char *name)
{
    for (size_t i = 0; i < row->figure_count; i++)
        if (!strcmp(row->figures[i].name, name))
            return &row->figures[i];
    return NULL;
}

const struct result_device *result_find_device(const struct result *result, int id)
{
    for (size_t i = 0; id != NO_DEVICE && i < result->device_count; i++)
        if (result->devices[i].id == id)
            return &result->devices[i];
    return NULL;
}

const char *device_label(struct arena *arena, const struct result_device *device)
{
    if (!device)
        return "CPU";
    return arena_format(arena, "[%d] %s", device->id, device->name ? device->name : "unnamed GPU");
}

static double quantile(const float *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    double above = sorted[below + 1 < count ? below + 1 : below];
    return sorted[below] + (place - (double)below) * (above - sorted[below]);
}

struct timing timing_from_samples(struct arena *arena, const float *samples, size_t count)
{
    if (!count)
        return unknown_timing;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += samples[i];
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);

    struct arena scratch = {0};
    float *sorted = arena_copy(&scratch, samples, count, sizeof *samples);
    qsort(sorted, count, sizeof *sorted, order_floats);
    struct timing timing = {
        .mean = mean,
        .noise = count < FEWEST_SAMPLES_FOR_NOISE ? INFINITY
                                                  : sqrt(squares / (double)(count - 1)) / mean,
        .min = sorted[0],
        .q1 = quantile(sorted, count, 0.25),
        .median = quantile(sorted, count, 0.5),
        .q3 = quantile(sorted, count, 0.75),
        .max = sorted[count - 1],
        .count = count,
        .samples = arena_copy(arena, samples, count, sizeof *samples),
    };
    arena_free(&scratch);
    return timing;
}

bool axis_value_number(const struct axis_value *value, double *number)
{
    return (value->type == AXIS_INT || value->type == AXIS_FLOAT) &&
           parse_real(value->text, number);
}

int axis_value_exponent(const struct axis_value *value)
{
    int64_t whole = 0;
    if (!value->pow2 || !parse_integer(value->text, &whole) || whole < 1 || (whole & (whole - 1)))
        return -1;
    return __builtin_ctzll((uint64_t)whole);
}

const char *axis_value_label(struct arena *arena, const struct axis_value *value)
{
    int exponent = axis_value_exponent(value);
    if (exponent >= 0)
        return arena_format(arena, "2^%d", exponent);
    /* Only rounding dust goes, as in 0.30000000000000004. */
    double number = 0;
    if (value->type == AXIS_FLOAT && strlen(value->text) > 15 && axis_value_number(value, &number))
        return arena_format(arena, "%.14g", number);
    return value->text;
}

const char *row_label(struct arena *arena, const struct result_row *row)
{
    const char *label = "";
    for (size_t i = 0; i < row->axis_count; i++)
        label = arena_format(arena, "%s%s%s=%s", label, i ? " " : "", row->axes[i].name,
                             axis_value_label(arena, &row->axes[i]));
    return label;
}

#include "results/result.h"

#include "results/support/selection.h"

#include <math.h>
#include <string.h>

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
    *row = (struct result_row){
        .device = NO_DEVICE, .bytes_moved = NAN, .method = {.timer_step = NAN, .timer_floor = NAN}};
    return row;
}

static struct measurement *append(struct arena *arena, struct result_row *row,
                                  struct measurement measurement)
{
    struct measurement **end = &row->measurements;
    while (*end)
        end = &(*end)->next;
    return *end = arena_copy(arena, &measurement, 1, sizeof measurement);
}

struct measurement *row_add_value(struct arena *arena, struct result_row *row,
                                  const struct metric *metric, double value)
{
    if (isnan(value))
        return NULL;
    if (!metric->sampled)
        return append(arena, row, (struct measurement){.metric = metric, .value = value});
    struct timing timing = unknown_timing;
    timing.mean = value;
    return row_add_timing(arena, row, metric, timing);
}

struct measurement *row_add_timing(struct arena *arena, struct result_row *row,
                                   const struct metric *metric, struct timing timing)
{
    return append(arena, row,
                  (struct measurement){.metric = metric,
                                       .value = timing.mean,
                                       .timing = arena_copy(arena, &timing, 1, sizeof timing)});
}

struct measurement *row_add_text(struct arena *arena, struct result_row *row,
                                 const struct metric *metric, const char *text)
{
    return append(arena, row, (struct measurement){.metric = metric, .value = NAN, .text = text});
}

struct measurement *row_find(const struct result_row *row, const struct metric *metric)
{
    struct measurement *same_name = NULL;
    bool known = metric_is_known(metric);
    for (struct measurement *each = row->measurements; each; each = each->next) {
        if (each->metric == metric)
            return each;
        if (known || metric_is_known(each->metric))
            continue;
        if (!strcmp(each->metric->tag, metric->tag))
            return each;
        if (!same_name && !strcmp(each->metric->name, metric->name))
            same_name = each;
    }
    return same_name;
}

double row_value(const struct result_row *row, const struct metric *metric)
{
    const struct measurement *found = row_find(row, metric);
    return found ? found->value : NAN;
}

struct timing row_statistics(const struct result_row *row, const struct metric *metric)
{
    const struct measurement *found = row_find(row, metric);
    struct timing timing = found && found->timing ? *found->timing : unknown_timing;
    timing.mean = found ? found->value : NAN;
    return timing;
}

const struct metric *row_time_metric(const struct result_row *row)
{
    return row->device == NO_DEVICE ? METRIC(CPU_TIME) : METRIC(GPU_TIME);
}

const struct timing *row_timing(const struct result_row *row)
{
    const struct measurement *found = row_find(row, row_time_metric(row));
    return found ? found->timing : &unknown_timing;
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

const struct result_device *result_find_device(const struct result *result, int id)
{
    for (size_t i = 0; id != NO_DEVICE && i < result->device_count; i++)
        if (result->devices[i].id == id)
            return &result->devices[i];
    return NULL;
}

bool result_has_several_executables(const struct result *result)
{
    const char *first = NULL;
    for (size_t i = 0; i < result->benchmark_count; i++) {
        const char *executable = result->benchmarks[i].executable;
        if (first && executable && strcmp(first, executable) != 0)
            return true;
        first = first ? first : executable;
    }
    return false;
}

const char *benchmark_full_name(struct arena *arena, const struct result_benchmark *benchmark)
{
    return benchmark->executable
               ? arena_format(arena, "%s/%s", benchmark->executable, benchmark->name)
               : benchmark->name;
}

const char *device_label(struct arena *arena, const struct result_device *device)
{
    if (!device)
        return "CPU";
    return arena_format(arena, "[%d] %s", device->id, device->name ? device->name : "unnamed GPU");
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
    return row->label ? arena_format(arena, "%s%s(%s)", label, *label ? " " : "", row->label)
                      : label;
}

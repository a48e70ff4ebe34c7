/* The rows of a result sheet. */
#include "results/csv/read.h"

#include "results/csv/columns.h"
#include "results/csv/roles.h"
#include "results/json/read_state.h"

#include <limits.h>
#include <math.h>
#include <string.h>

struct csv_reader {
    struct reading *reading;
    struct result *result;
    struct sheet sheet;
    struct sheet_roles roles;
    char decimal_mark;
};

static bool is_time(const struct sheet_column *column)
{
    return column->role == ROLE_NUMBER && column->number->statistic == CSV_MEAN &&
           known_metrics[column->number->metric].sampled;
}

/* The decimal mark is taken from the times, which in seconds nearly always have a fraction and no
 * digit grouping. */
static char find_decimal_mark(const struct csv_reader *reader)
{
    for (size_t i = 0; i < reader->sheet.row_count; i++) {
        const struct sheet_row *row = &reader->sheet.rows[i];
        for (size_t k = 0; k < row->cell_count; k++) {
            const char *mark = strpbrk(row->cells[k], ".,");
            if (mark && is_time(&reader->roles.columns[k]))
                return *mark;
        }
    }
    return '.';
}

static bool parse_cell(const struct csv_reader *reader, const struct sheet_column *column,
                       const char *cell, double *number)
{
    char text[LONGEST_NUMBER];
    size_t group_marks = 0;
    /* A spreadsheet that took the point of 0.08051099 for grouping saves 8.051.099. */
    bool is_small = is_time(column) || (column->number && column->number->statistic == CSV_NOISE);
    if (!respell_number(cell, reader->decimal_mark, text, &group_marks) ||
        (group_marks && is_small))
        return false;
    char *percent = strchr(text, '%');
    if (percent && (percent[1] || is_time(column)))
        return false;
    if (percent)
        *percent = '\0';
    if (!parse_measurement(trim_spaces(text), number))
        return false;
    *number /= percent || column->in_percent ? 100 : 1;
    return true;
}

static bool read_statistic(const struct csv_reader *reader, const struct sheet_column *column,
                           const char *cell, struct known_timings *known)
{
    struct timing *timing = &known->of[column->number->metric];
    double number = 0;
    if (!parse_cell(reader, column, cell, &number) ||
        (column->number->statistic == CSV_COUNT && !count_from_number(number, &timing->count)))
        return FAIL(reader->reading->error,
                    "%s is '%s', which is not a valid number with the file's decimal mark, '%c'",
                    column->title, cell, reader->decimal_mark);
    if (column->number->statistic != CSV_COUNT)
        *(column->number->statistic == CSV_MEAN ? &timing->mean : &timing->noise) = number;
    return true;
}

/* A spreadsheet may round a large number, but leaves the text 2^N in the pow2 column alone. */
static bool use_pow2_column(const struct csv_reader *reader, const struct sheet_column *column,
                            const char *cell, const char *twin, struct axis_value *axis)
{
    double power = 0;
    double number = 0;
    *axis = axis_value_from_text(reader->reading->arena, column->title, twin);
    if (cell == twin ||
        (axis_value_number(axis, &power) && parse_cell(reader, column, cell, &number) &&
         fabs(number / power - 1) < 0.01))
        return true;
    return FAIL(reader->reading->error, "%s is both '%s' and '%s'", column->title, twin, cell);
}

static bool read_axis(const struct csv_reader *reader, const struct sheet_column *column,
                      const char *cell, const char *twin, struct result_row *row)
{
    struct axis_value *axis = reading_add_axis(reader->reading, row);
    if (!axis)
        return false;
    if (*twin)
        return use_pow2_column(reader, column, cell, twin, axis);
    char text[LONGEST_NUMBER];
    size_t group_marks = 0;
    double number = 0;
    bool numeric = respell_number(cell, reader->decimal_mark, text, &group_marks) &&
                   parse_measurement(text, &number);
    if (numeric && group_marks == 1 && reader->decimal_mark == ',')
        return FAIL(reader->reading->error,
                    "%s is '%s' in a file with decimal commas, so it may be a fraction or "
                    "thousands; write it without the point",
                    column->title, cell);
    /* A text such as "64,128" may be a list and not a number. */
    *axis = axis_value_from_text(reader->reading->arena, column->title,
                                 numeric && !group_marks ? text : cell);
    return true;
}

static bool read_cell(const struct csv_reader *reader, const struct sheet_row *cells, size_t index,
                      struct result_row *row, struct known_timings *known)
{
    const struct sheet_column *column = &reader->roles.columns[index];
    const char *cell = cells->cells[index];
    double number = 0;
    if (*cell && column->role == ROLE_AXIS)
        return read_axis(reader, column, cell, sheet_cell(cells, column->pow2_column), row);
    if (!*cell || row->state != ROW_MEASURED)
        return true;
    if (column->role == ROLE_NUMBER)
        return read_statistic(reader, column, cell, known);
    if (column->role == ROLE_FIGURE && parse_cell(reader, column, cell, &number))
        row_add_value(reader->reading->arena, row, column->metric, number);
    return true;
}

static bool read_outcome(const struct csv_reader *reader, const struct sheet_row *cells,
                         struct result_row *row)
{
    struct arena *arena = reader->reading->arena;
    const struct sheet_roles *roles = &reader->roles;
    const char *skipped = sheet_cell(cells, roles->skipped);
    if (strcasecmp(skipped, "Yes") != 0 && strcasecmp(skipped, "No") != 0)
        return FAIL(reader->reading->error,
                    "Skipped is '%s', not Yes or No: this is no result row, or its cells have "
                    "shifted",
                    skipped);
    row->state = strcasecmp(skipped, "No") ? ROW_SKIPPED : ROW_MEASURED;
    if (!strcasecmp(sheet_cell(cells, roles->state), row_state_names[ROW_ERROR]))
        row->state = ROW_ERROR;
    int check = find_name(sheet_cell(cells, roles->check), row_check_names);
    row->check = check < 0 ? CHECK_UNKNOWN : (enum row_check)check;
    if (*sheet_cell(cells, roles->reason))
        row->reason = arena_text(arena, sheet_cell(cells, roles->reason));
    if (*sheet_cell(cells, roles->warnings))
        *ARENA_APPEND(arena, row->warnings, row->warning_count) =
            arena_text(arena, sheet_cell(cells, roles->warnings));
    return true;
}

static bool read_device(const struct csv_reader *reader, const struct sheet_row *cells,
                        bool has_gpu_time, struct result_row *row)
{
    static const struct sheet_column plain = {0};
    struct reading *reading = reader->reading;
    const char *id = sheet_cell(cells, reader->roles.device);
    const char *name = sheet_cell(cells, reader->roles.device_name);
    double number = 0;
    if (!*id && !*name && !has_gpu_time)
        return true;
    if (*id && !(parse_cell(reader, &plain, id, &number) && number >= 0 && number <= INT_MAX))
        return FAIL(reading->error, "Device is '%s', not a device's number", id);
    row->device = (int)number;
    struct result_device *device = reading_device(reading, reader->result, row->device);
    if (device && *name && !device->name)
        device->name = arena_text(reading->arena, name);
    if (device && *name && strcmp(device->name, name) != 0)
        return FAIL(reading->error, "device %d is both '%s' and '%s'; the file mixes runs",
                    row->device, device->name, name);
    return device != NULL;
}

static bool read_row(const struct csv_reader *reader, const struct sheet_row *cells)
{
    struct reading *reading = reader->reading;
    struct result *result = reader->result;
    const char *name = sheet_cell(cells, reader->roles.benchmark);
    if (!result->benchmark_count ||
        strcmp(result->benchmarks[result->benchmark_count - 1].name, name) != 0)
        result_add_benchmark(reading->arena, result, arena_text(reading->arena, name));
    struct result_row *row =
        reading_add_row(reading, &result->benchmarks[result->benchmark_count - 1]);
    if (!row || !read_outcome(reader, cells, row))
        return false;
    if (!*name)
        return FAIL(reading->error, "the Benchmark cell is empty");
    struct known_timings known = no_known_timings();
    struct timing *cpu = &known.of[METRIC_CPU_TIME];
    struct timing *gpu = &known.of[METRIC_GPU_TIME];
    for (size_t i = 0; i < cells->cell_count; i++)
        if (!read_cell(reader, cells, i, row, &known))
            return false;
    if (!read_device(reader, cells, !isnan(gpu->mean), row))
        return false;
    if (!isnan(cpu->mean))
        cpu->count = gpu->count;
    if (row->device == NO_DEVICE)
        gpu->count = 0;
    reading_add_known(reading, row, &known);
    return true;
}

/* Without the column every row would fail for want of a time, which would hide the cause. */
static bool check_time_column(const struct csv_reader *reader)
{
    bool has_time = false;
    bool has_measured_row = false;
    for (size_t i = 0; i < reader->sheet.header.cell_count; i++)
        has_time = has_time || is_time(&reader->roles.columns[i]);
    for (size_t i = 0; i < reader->sheet.row_count; i++)
        has_measured_row =
            has_measured_row ||
            !strcasecmp(sheet_cell(&reader->sheet.rows[i], reader->roles.skipped), "No");
    return has_time || !has_measured_row ||
           FAIL(reader->reading->error, "no column is titled GPU Time (sec) or CPU Time (sec)");
}

/* If a file held two runs, only the earlier one would be judged. */
static bool is_new(const struct csv_reader *reader, struct name_set *seen)
{
    struct arena *scratch = reader->reading->scratch;
    const struct result_benchmark *benchmark =
        &reader->result->benchmarks[reader->result->benchmark_count - 1];
    const struct result_row *row = &benchmark->rows[benchmark->row_count - 1];
    const char *label = arena_format(scratch, "%s %s", benchmark->name, row_label(scratch, row));
    const size_t known = seen->count;
    return name_set_add(scratch, seen, arena_format(scratch, "%d %s", row->device, label)) ==
               known ||
           FAIL(reader->reading->error,
                "%s is there twice; a second run seems to be appended to the file", label);
}

bool read_csv(struct reading *reading, struct result *result)
{
    struct csv_reader reader = {.reading = reading, .result = result};
    if (!sheet_parse(reading, &reader.sheet) ||
        !sheet_find_roles(reading, &reader.sheet, &reader.roles) || !check_time_column(&reader))
        return false;
    reader.decimal_mark = find_decimal_mark(&reader);
    struct name_set seen = {0};
    for (size_t i = 0; i < reader.sheet.row_count; i++)
        if (!read_row(&reader, &reader.sheet.rows[i]) ||
            (reader.sheet.is_joined && !is_new(&reader, &seen)))
            return FAIL_WITHIN(reading->error, "line %zu", reader.sheet.rows[i].line);
    return true;
}

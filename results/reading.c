#include "results/reading.h"

#include "results/support/c_locale.h"
#include "results/support/selection.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct result *reading_new_result(struct reading *reading)
{
    struct result *result = ARENA_NEW(reading->arena, struct result, 1);
    result->timeout = NAN;
    return result;
}

struct result_row *reading_add_row(struct reading *reading, struct result_benchmark *benchmark)
{
    if (++reading->row_count <= MAX_FILE_ROWS)
        return result_add_row(reading->arena, benchmark);
    error_set(reading->error, "more than the limit of %d rows", MAX_FILE_ROWS);
    return NULL;
}

struct axis_value *reading_add_axis(struct reading *reading, struct result_row *row)
{
    if (row->axis_count < MAX_ROW_AXES)
        return ARENA_APPEND(reading->arena, row->axes, row->axis_count);
    error_set(reading->error, "more than the limit of %d axes", MAX_ROW_AXES);
    return NULL;
}

struct result_device *reading_device(struct reading *reading, struct result *result, int id)
{
    for (size_t i = 0; i < result->device_count; i++)
        if (result->devices[i].id == id)
            return &result->devices[i];
    if (result->device_count == MAX_DEVICES) {
        error_set(reading->error, "more than the limit of %d devices", MAX_DEVICES);
        return NULL;
    }
    struct result_device *device =
        ARENA_APPEND(reading->arena, result->devices, result->device_count);
    device->id = id;
    return device;
}

const char *reading_text(struct reading *reading, const char *text)
{
    if (!text)
        return NULL;
    size_t number = name_set_find(&reading->texts, text);
    if (number == NAME_ABSENT)
        number = name_set_add(reading->scratch, &reading->texts, arena_text(reading->arena, text));
    return reading->texts.names[number];
}

struct known_timings no_known_timings(void)
{
    struct known_timings timings;
    for (size_t i = 0; i < KNOWN_METRICS; i++)
        timings.of[i] = unknown_timing;
    return timings;
}

void reading_add_known(struct reading *reading, struct result_row *row,
                       const struct known_timings *timings)
{
    for (size_t i = 0; i < KNOWN_METRICS; i++) {
        const struct timing *timing = &timings->of[i];
        if (timing->count || !isnan(timing->noise) || !isnan(timing->median))
            row_add_timing(reading->arena, row, &known_metrics[i], *timing);
        else
            row_add_value(reading->arena, row, &known_metrics[i], timing->mean);
    }
}

struct axis_value axis_value_from_text(struct arena *arena, const char *name, const char *text)
{
    struct axis_value value = {name, AXIS_STRING, false, arena_text(arena, text)};
    int64_t whole = 0;
    double number = 0;
    if (parse_integer(text, &whole)) {
        value.type = AXIS_INT;
        value.pow2 = strchr(text, '^') != NULL;
        if (value.pow2)
            value.text = arena_format(arena, "%" PRId64, whole);
    } else if (parse_measurement(text, &number) && isfinite(number)) {
        value.type = AXIS_FLOAT;
    }
    return value;
}

bool parse_measurement(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod_l(text, &end, c_locale());
    return end != text && !*end && !strpbrk(text, "xX");
}

bool count_from_number(double number, uint64_t *count)
{
    if (!(number >= 0 && number < 0x1p63 && number == floor(number)))
        return false;
    *count = (uint64_t)number;
    return true;
}

const char *after_byte_order_mark(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return text + (strncmp(text, mark, strlen(mark)) ? 0 : strlen(mark));
}

const char *next_line(const char *line)
{
    line += strcspn(line, "\r\n");
    line += *line == '\r';
    return line + (*line == '\n');
}

char *trim_spaces(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

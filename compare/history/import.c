#include "compare/history/import.h"

#include "results/csv/read.h"
#include "results/csv/sheet.h"
#include "results/json/cursor.h"
#include "results/markdown/read.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

struct import {
    struct reading reading;
    struct new_runs *runs;
    struct result *result; /* of the last run */
};

struct imported_value {
    const char *suite, *name, *unit;
    double value;
    bool higher_is_better;
};

static void begin_run(struct import *import, const char *commit, const char *date)
{
    struct reading *reading = &import->reading;
    import->result = reading_new_result(reading);
    import->result->source = reading->path;
    import->result->date = reading_text(reading, date);
    *ARENA_APPEND(reading->arena, import->runs->items, import->runs->count) =
        (struct new_run){.result = import->result,
                         .commit = reading_text(reading, commit),
                         .date = import->result->date};
}

/* 0 for a unit that is no time. "ns/op" and "ns/iter" are times of one call. */
static double seconds_in(const char *unit)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ns", 1e-9}, {"us", 1e-6}, {"µs", 1e-6}, {"μs", 1e-6},
                 {"ms", 1e-3}, {"s", 1},     {"sec", 1},   {"seconds", 1}};
    const size_t length = strcspn(unit, "/");
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strlen(units[i].name) == length && !strncmp(unit, units[i].name, length))
            return units[i].seconds;
    return 0;
}

static bool add_value(struct import *import, struct imported_value value)
{
    struct reading *reading = &import->reading;
    struct result_benchmark *benchmark =
        result_add_benchmark(reading->arena, import->result, reading_text(reading, value.name));
    benchmark->executable = reading_text(reading, value.suite);
    struct result_row *row = reading_add_row(reading, benchmark);
    if (!row)
        return false;
    const char *unit = value.unit && *value.unit ? value.unit : "value";
    if (seconds_in(unit) > 0) {
        row_add_value(reading->arena, row, METRIC(CPU_TIME), value.value * seconds_in(unit));
        return true;
    }
    struct metric metric = *metric_of_figure(reading->arena, &reading->metrics, unit);
    metric.higher_is_better |= value.higher_is_better;
    row_add_value(reading->arena, row, arena_copy(reading->arena, &metric, 1, sizeof metric),
                  value.value);
    return true;
}

static bool add_entry(struct import *import, const char *suite, const cJSON *entry)
{
    char date[sizeof "2026-01-01T00:00:00Z"] = "";
    const double milliseconds = json_number(entry, "date");
    const time_t seconds =
        milliseconds > 0 && milliseconds < 1e14 ? (time_t)(milliseconds / 1000) : 0;
    if (seconds)
        strftime(date, sizeof date, "%FT%TZ", gmtime(&seconds));
    const char *commit = json_text(json_member(entry, "commit"), "id");
    const char *tool = json_text(entry, "tool");
    const cJSON *benches = json_member(entry, "benches");
    if (!commit || !*commit || !cJSON_IsArray(benches))
        return FAIL(import->reading.error, "it needs commit.id and benches");
    begin_run(import, commit, seconds ? date : NULL);
    for (const cJSON *bench = benches->child; bench; bench = bench->next) {
        const struct imported_value value = {suite, json_text(bench, "name"),
                                             json_text(bench, "unit"), json_number(bench, "value"),
                                             tool && !strcmp(tool, "customBiggerIsBetter")};
        if (!value.name || !isfinite(value.value))
            return FAIL(import->reading.error, "a bench needs a name and a number as its value");
        if (!add_value(import, value))
            return false;
    }
    return true;
}

/* The action keeps its JSON as a script: window.BENCHMARK_DATA = {...} */
static bool import_action_data(struct import *import)
{
    const char *end = NULL;
    cJSON *data = cJSON_ParseWithOpts(strchr(import->reading.text, '{'), &end, false);
    const cJSON *suites = json_member(data, "entries");
    bool sound = (data && !end[strspn(end, "; \t\r\n")] && cJSON_IsObject(suites)) ||
                 FAIL(import->reading.error, "not valid JSON with an object of entries");
    for (const cJSON *suite = sound ? suites->child : NULL; sound && suite; suite = suite->next) {
        size_t number = 1;
        for (const cJSON *entry = suite->child; sound && entry; entry = entry->next, number++)
            sound = add_entry(import, suite->string, entry) ||
                    FAIL_WITHIN(import->reading.error, "entry %zu of %s", number, suite->string);
    }
    cJSON_Delete(data);
    return sound;
}

enum series_column {
    COLUMN_COMMIT,
    COLUMN_RUN,
    COLUMN_DATE,
    COLUMN_BENCHMARK,
    COLUMN_UNIT,
    NAMED_COLUMNS
};

static bool add_line(struct import *import, const struct sheet *sheet, const struct sheet_row *row,
                     const size_t *columns, const bool *is_series)
{
    struct reading *reading = &import->reading;
    const char *commit = "";
    for (int kind = COLUMN_COMMIT; kind <= COLUMN_DATE && !*commit; kind++)
        commit = sheet_cell(row, columns[kind]);
    if (!*commit)
        return FAIL(reading->error, "it has no commit, run or date");
    const char *date = sheet_cell(row, columns[COLUMN_DATE]);
    const char *benchmark = sheet_cell(row, columns[COLUMN_BENCHMARK]);
    if (!*date && *sheet_cell(sheet->rows, columns[COLUMN_DATE]))
        return FAIL(reading->error, "it has no date, and so may be a total rather than a run");
    /* A run for each line, so that a file that has grown adds only its new lines. */
    begin_run(import, commit, *date ? date : NULL);

    for (size_t column = 0; column < row->cell_count; column++) {
        if (!is_series[column] || !*row->cells[column])
            continue;
        struct imported_value value = {.suite = *benchmark ? benchmark : NULL,
                                       .name = sheet->header.cells[column],
                                       .unit = sheet_cell(row, columns[COLUMN_UNIT])};
        if (!parse_measurement(row->cells[column], &value.value) || !isfinite(value.value))
            return FAIL(reading->error, "%s is '%s', which is no number", value.name,
                        row->cells[column]);
        if (!strcasecmp(value.name, "value")) {
            const char *file = basename(reading->path);
            value.name = value.suite ? value.suite
                                     : arena_text_n(reading->scratch, file, strcspn(file, "."));
            value.suite = NULL;
        }
        if (!add_value(import, value))
            return false;
    }
    return true;
}

/* A column with no number in it holds remarks, such as a commit's message. */
static bool *find_series(struct arena *arena, const struct sheet *sheet, const size_t *columns)
{
    bool *is_series = ARENA_NEW(arena, bool, sheet->header.cell_count);
    double number = 0;
    for (size_t column = 0; column < sheet->header.cell_count; column++) {
        is_series[column] = !strcasecmp(sheet->header.cells[column], "value");
        for (size_t i = 0; i < sheet->row_count && !is_series[column]; i++)
            is_series[column] = isdigit((unsigned char)*sheet_cell(&sheet->rows[i], column)) ||
                                parse_measurement(sheet_cell(&sheet->rows[i], column), &number);
        for (int kind = 0; kind < NAMED_COLUMNS; kind++)
            is_series[column] &= column != columns[kind];
    }
    return is_series;
}

static bool import_series(struct import *import, char delimiter)
{
    static const char *const titles[] = {"commit", "run", "date", "benchmark", "unit"};
    struct sheet sheet = {0};
    size_t columns[NAMED_COLUMNS];
    if (!sheet_parse_from(&import->reading, import->reading.text, 1, delimiter, &sheet))
        return false;
    for (int kind = 0; kind < NAMED_COLUMNS; kind++) {
        columns[kind] = NAME_ABSENT;
        for (size_t i = 0; i < sheet.header.cell_count; i++)
            if (!strcasecmp(sheet.header.cells[i], titles[kind]))
                columns[kind] = i;
    }
    const bool *is_series = find_series(import->reading.scratch, &sheet, columns);
    for (const struct sheet_row *row = sheet.rows; row < sheet.rows + sheet.row_count; row++)
        if (!add_line(import, &sheet, row, columns, is_series))
            return FAIL_WITHIN(import->reading.error, "line %zu", row->line);
    return true;
}

static bool add_result(struct arena *arena, const struct result *result, struct new_runs *runs)
{
    if (result)
        *ARENA_APPEND(arena, runs->items, runs->count) = (struct new_run){
            .result = result,
            .commit = result->benchmark_count ? result->benchmarks->build.commit : NULL,
            .date = result->date};
    return result;
}

static bool parse_runs(struct import *import, const char *whole)
{
    struct reading *reading = &import->reading;
    const char *text = reading->text;
    const char first = text[strspn(text, " \t\r\n")];
    const char delimiter = text[strcspn(text, ",;\t\r\n")];
    const bool is_text = text + strlen(text) == reading->end;
    const bool is_action =
        !strncmp(text, "window.", strlen("window.")) ||
        (first == '{' && strstr(text, "\"benches\":") && strstr(text, "\"entries\":"));
    const bool is_series = first != '{' && delimiter && strchr(",;\t", delimiter) &&
                           !holds_csv_header(text) && !holds_markdown_table(text);
    import->runs->is_history = is_text && (is_action || is_series);
    if (!import->runs->is_history)
        return add_result(reading->arena,
                          result_parse(reading->arena, reading->path, whole,
                                       (size_t)(reading->end - whole), reading->error),
                          import->runs);
    return (is_action ? import_action_data(import) : import_series(import, delimiter)) ||
           FAIL_WITHIN(reading->error, "%s", reading->path);
}

bool load_runs_of_file(struct arena *arena, const char *path, struct new_runs *runs,
                       struct error *error)
{
    char *text = NULL;
    size_t length = 0;
    struct arena scratch = {0};
    *runs = (struct new_runs){0};
    bool loaded =
        read_text_file(path, &text, &length, error) &&
        parse_runs(&(struct import){.reading = {arena, &scratch, error, path,
                                                after_byte_order_mark(text), .end = text + length},
                                    .runs = runs},
                   text);
    arena_free(&scratch);
    free(text);
    return loaded;
}

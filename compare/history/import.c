#include "compare/history/importing.h"

#include "results/csv/read.h"
#include "results/markdown/read.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void import_run(struct import *import, struct new_run run, const char *written_date)
{
    struct reading *reading = &import->reading;
    import->result = reading_new_result(reading);
    import->result->source = reading->path;
    import->result->date = reading_text(reading, written_date);
    *ARENA_APPEND(reading->arena, import->runs->items, import->runs->count) =
        (struct new_run){.result = import->result,
                         .commit = reading_text(reading, run.commit),
                         .commit_date = reading_text(reading, run.commit_date),
                         .subject = reading_text(reading, run.subject),
                         .date = reading_text(reading, run.date)};
}

double seconds_in(const char *unit)
{
    static const struct {
        const char *pattern;
        double seconds;
    } units[] = {{"@(n@(s|sec)|nanosecond?(s))?(.|/*)", 1e-9},
                 {"@(@(u|µ|μ)@(s|sec)|microsecond?(s))?(.|/*)", 1e-6},
                 {"@(m@(s|sec)|millisecond?(s))?(.|/*)", 1e-3},
                 {"@(s|sec?(ond)?(s))?(.|/*)", 1}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (!fnmatch(units[i].pattern, unit, FNM_CASEFOLD | FNM_EXTMATCH))
            return units[i].seconds;
    return 0;
}

bool import_value(struct import *import, struct imported_value value)
{
    struct reading *reading = &import->reading;
    struct result_benchmark *benchmark =
        result_add_benchmark(reading->arena, import->result, reading_text(reading, value.name));
    benchmark->executable = reading_text(reading, value.suite);
    struct result_row *row = reading_add_row(reading, benchmark);
    if (!row)
        return false;
    /* The row stays, so that a later benchmark of the same name does not take its place. */
    if (!isfinite(value.value)) {
        row->state = ROW_SKIPPED;
        if (!import->runs->gap_count++)
            import->runs->first_gap =
                arena_format(reading->arena, "%s at %s", value.name,
                             import->runs->items[import->runs->count - 1].commit);
        return true;
    }
    const char *given = value.unit ? trim_spaces(arena_text(reading->scratch, value.unit)) : "";
    const bool has_unit = *given;
    const char *unit = has_unit ? given : "value";
    const double seconds = has_unit ? seconds_in(unit) : 0;
    if (seconds > 0) {
        row_add_value(reading->arena, row, METRIC(CPU_TIME), value.value * seconds);
        return true;
    }
    struct metric metric = *metric_of_figure(reading->arena, &reading->metrics, unit);
    metric.higher_is_better |= value.higher_is_better || (!has_unit && names_a_rate(value.name));
    row_add_value(reading->arena, row, arena_copy(reading->arena, &metric, 1, sizeof metric),
                  value.value);
    return true;
}

static bool add_result(struct arena *arena, const struct result *result, struct new_runs *runs)
{
    if (!result)
        return false;
    /* A module's stamp names the commit too, for files that do not. */
    const char *stamped = result->benchmark_count ? result->benchmarks->build.commit : NULL;
    *ARENA_APPEND(arena, runs->items, runs->count) =
        (struct new_run){.result = result,
                         .commit = result->commit ? result->commit : stamped,
                         .date = result->date};
    return true;
}

static bool parse_runs(struct import *import, const char *whole)
{
    struct reading *reading = &import->reading;
    const char *text = reading->text;
    const bool is_text = text + strlen(text) == reading->end;
    const bool is_action = holds_action_data(text);
    import->runs->is_history =
        is_text && (is_action || (text[strspn(text, " \t\r\n")] != '{' && !holds_csv_header(text) &&
                                  !holds_markdown_table(text) && holds_series(text)));
    if (!import->runs->is_history)
        return add_result(reading->arena,
                          result_parse(reading->arena, reading->path, whole,
                                       (size_t)(reading->end - whole), reading->error),
                          import->runs);
    return (is_action ? import_action_data(import) : import_series(import)) ||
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

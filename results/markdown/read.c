/* Ref/Cmp tables as people paste them: among prose, in fences, quoted, with other tables. */
#include "results/markdown/read.h"

#include "results/markdown/cells.h"
#include "results/text/name_set.h"

#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum side { REF, CMP, SIDES };
enum place { OUTSIDE_TABLES, IN_OTHER_TABLE, IN_COMPARISON };

/* A layout without noise columns has its own verdicts, which are kept. */
static const struct table_layout {
    const char *times[SIDES], *noises[SIDES];
    bool (*parse_time)(const char *cell, struct printed *time);
    bool (*parse_noise)(const char *cell, struct printed *ratio);
} layouts[] = {
    {{"Ref Time", "Cmp Time"}, {"Ref Noise", "Cmp Noise"}, parse_time_cell, parse_percent_cell},
    /* CCCL's compare.py. */
    {{"MeanRef", "MeanCmp"}, {"NoiseRef", "NoiseCmp"}, parse_seconds_cell, parse_bare_percent_cell},
    /* NVBench's robust script: its default and simple displays, and then its explain display. */
    {{"Ref", "Cmp"}, {NULL, NULL}, parse_interval_cell, NULL},
    {{"Ref [Lo / Ce / Hi]", "Cmp [Lo / Ce / Hi]"}, {NULL, NULL}, parse_bounds_cell, NULL},
};

struct markdown_reader {
    const struct table_layout *layout;
    size_t interval_column, status_column;
    struct reading *reading;
    struct result *results[SIDES];
    const char *benchmark;
    int devices[SIDES];

    enum place place;
    size_t line, header_line;
    bool noted; /* a note already says that this table is not read */
    struct cells header;
    size_t time_columns[SIDES], noise_columns[SIDES], diff_column, percent_column;
    size_t axis_count; /* the columns before the first of those */
};

bool holds_markdown_table(const char *text)
{
    struct arena scratch = {0};
    const char *plain = strpbrk(text, "|\t") ? without_paste_marks(&scratch, text) : "";
    const bool holds = strcasestr(plain, "Ref Time") || strstr(plain, "MeanRef") ||
                       strstr(plain, "Ref Span") || strstr(plain, "Ref [Lo") ||
                       (strstr(plain, " Ref ") && strstr(plain, " Cmp ")) ||
                       strstr(plain, "Ref\tCmp\t");
    arena_free(&scratch);
    return holds;
}

static size_t find_title(const struct cells *header, const char *title)
{
    for (size_t i = 0; i < header->count; i++)
        if (!strcasecmp(header->texts[i], title))
            return i;
    return NAME_ABSENT;
}

/* Tables from several machines may each say [0]; a second model gets the next free number. */
static bool use_device(struct markdown_reader *reader, enum side side, long id, const char *name)
{
    for (;; id++) {
        struct result_device *device =
            reading_device(reader->reading, reader->results[side], (int)id);
        if (!device)
            return false;
        if (!device->name && *name)
            device->name = arena_text(reader->reading->arena, name);
        if (!*name || !strcmp(device->name, name)) {
            reader->devices[side] = (int)id;
            return true;
        }
    }
}

/* Takes "[0] NAME", and "CPU" as NO_DEVICE. */
static bool parse_device(char *text, long *id, const char **name)
{
    char *end = text;
    *id = *text == '[' ? strtol(text + 1, &end, 10) : NO_DEVICE;
    *name = *end == ']' ? trim_spaces(end + 1) : "";
    return !strcmp(text, "CPU") || (end > text + 1 && *end == ']' && *id >= 0 && *id < INT_MAX / 2);
}

static bool read_heading(struct markdown_reader *reader, const char *heading)
{
    char *parts[SIDES] = {arena_text(reader->reading->scratch, heading)};
    char *versus = strstr(parts[REF], " vs. ");
    long ids[SIDES];
    const char *names[SIDES];
    parts[CMP] = versus ? versus + strlen(" vs. ") : parts[REF];
    if (versus)
        *versus = '\0';
    reader->place = OUTSIDE_TABLES;
    if (!parse_device(parts[REF], &ids[REF], &names[REF]) ||
        !parse_device(parts[CMP], &ids[CMP], &names[CMP])) {
        reader->benchmark = arena_text(reader->reading->arena, heading);
        return true;
    }
    for (enum side side = 0; side < SIDES; side++) {
        reader->devices[side] = NO_DEVICE;
        if (ids[side] != NO_DEVICE && !use_device(reader, side, ids[side], names[side]))
            return false;
    }
    return true;
}

static const struct table_layout *layout_of(const struct cells *header)
{
    for (const struct table_layout *each = layouts; each < layouts + COUNT_OF(layouts); each++)
        if (find_title(header, each->times[REF]) != NAME_ABSENT &&
            (each->parse_noise || find_title(header, "Change") != NAME_ABSENT))
            return each;
    return NULL;
}

static bool read_header(struct markdown_reader *reader, const struct table_layout *layout,
                        struct cells header)
{
    reader->layout = layout;
    const char *const titles[] = {layout->times[REF], layout->times[CMP], layout->noises[REF],
                                  layout->noises[CMP]};
    struct reading *reading = reader->reading;
    size_t *const columns[] = {&reader->time_columns[REF], &reader->time_columns[CMP],
                               &reader->noise_columns[REF], &reader->noise_columns[CMP]};
    reader->interval_column = find_title(&header, "Interval");
    reader->status_column = find_title(&header, "Status");
    reader->percent_column = find_title(&header, "%Diff");
    reader->axis_count = reader->diff_column = find_title(&header, "Diff");
    for (size_t i = 0; i < COUNT_OF(titles) && titles[i]; i++) {
        *columns[i] = find_title(&header, titles[i]);
        if (*columns[i] == NAME_ABSENT)
            return FAIL(reading->error, "the table has no column %s", titles[i]);
        if (*columns[i] < reader->axis_count)
            reader->axis_count = *columns[i];
    }
    for (size_t i = 0; i < reader->axis_count; i++)
        header.texts[i] = arena_text(reading->arena, header.texts[i]);
    reader->header = header;
    reader->place = IN_COMPARISON;
    for (enum side side = 0; side < SIDES; side++) {
        result_add_benchmark(reading->arena, reader->results[side], reader->benchmark);
        if (reader->devices[side] != NO_DEVICE &&
            !reading_device(reading, reader->results[side], reader->devices[side]))
            return false;
    }
    return true;
}

struct range {
    double low, high;
};

static struct range range_of(struct printed printed)
{
    return (struct range){printed.value - printed.rounding, printed.value + printed.rounding};
}

/* Ends may come in either order, and an unknown one limits nothing. */
static void narrow(struct range *range, double one, double other)
{
    range->low = fmax(range->low, fmin(one, other));
    range->high = fmin(range->high, fmax(one, other));
}

/* A time in ms has lost digits that Diff and %Diff still have. Of the times that round to what is
 * printed, this takes a pair that agrees with those too. If there is none, the times stand. */
static void recover_digits(struct printed times[SIDES], struct printed diff, struct printed percent)
{
    struct range ref = range_of(times[REF]);
    struct range cmp = range_of(times[CMP]);
    struct range change = range_of(diff);
    struct range ratio = range_of(percent);
    narrow(&change, cmp.low - ref.high, cmp.high - ref.low);
    narrow(&change, fmin(ratio.low * ref.low, ratio.low * ref.high),
           fmax(ratio.high * ref.low, ratio.high * ref.high));
    double middle = (change.low + change.high) / 2;
    narrow(&ref, cmp.low - middle, cmp.high - middle);
    if (ratio.low * ratio.high > 0)
        narrow(&ref, middle / ratio.low, middle / ratio.high);
    if (change.low < change.high && ref.low < ref.high && ref.low > 0 && cmp.low > 0) {
        times[REF].value = (ref.low + ref.high) / 2;
        times[CMP].value = times[REF].value + middle;
    }
}

static struct axis_value axis_of(struct arena *arena, const char *title, const char *cell)
{
    const char *mark = strstr(title, "[pow2]");
    return mark ? axis_value_from_text(arena, arena_text_n(arena, title, (size_t)(mark - title)),
                                       arena_format(arena, "2^%s", cell))
                : axis_value_from_text(arena, title, cell);
}

/* The verdict that `ab` or the robust script reached, which no noise rule could repeat. */
static void keep_verdict(struct markdown_reader *reader, const struct cells *cells,
                         const struct printed times[SIDES])
{
    struct arena *arena = reader->reading->arena;
    if (reader->status_column == NAME_ABSENT ||
        (reader->interval_column == NAME_ABSENT && reader->layout->parse_noise))
        return;
    struct paired_outcome outcome = {times[REF].value, times[CMP].value, -INFINITY, INFINITY,
                                     .trend = TREND_UNDECIDED};
    /* The robust script prints no interval of the change, so its centres are held to a budget. */
    if (!reader->layout->parse_noise && outcome.ref > 0)
        outcome.low = outcome.high = outcome.cmp / outcome.ref - 1;
    char *low = arena_text(reader->reading->scratch, reader->interval_column == NAME_ABSENT
                                                         ? ""
                                                         : cells->texts[reader->interval_column]);
    char *link = strstr(low, " to ");
    struct printed ends[2];
    if (link && (*link = '\0', parse_percent_cell(low, &ends[0])) &&
        parse_percent_cell(link + strlen(" to "), &ends[1])) {
        outcome.low = ends[0].value;
        outcome.high = ends[1].value;
    }
    const char *status = cells->texts[reader->status_column];
    if (strstr(status, "SAME") || strstr(status, "PASS"))
        outcome.trend = TREND_SAME;
    else if (strstr(status, "SLOW") || (strstr(status, "FAIL") && outcome.low > 0))
        outcome.trend = TREND_SLOW;
    else if (strstr(status, "FAST") || (strstr(status, "FAIL") && outcome.high < 0))
        outcome.trend = TREND_FAST;
    const struct result *result = reader->results[CMP];
    const struct result_benchmark *benchmark = &result->benchmarks[result->benchmark_count - 1];
    const struct process_values values = {.outcome =
                                              arena_copy(arena, &outcome, 1, sizeof outcome)};
    benchmark->rows[benchmark->row_count - 1].measurements->processes =
        arena_copy(arena, &values, 1, sizeof values);
}

/* The robust script prints this for a side that skipped the row. */
static bool has_no_time(const struct markdown_reader *reader, enum side side,
                        const struct cells *cells)
{
    return !strcmp(cells->texts[reader->time_columns[side]], "n/a");
}

static bool add_side(struct markdown_reader *reader, enum side side, const struct cells *cells,
                     double seconds)
{
    struct reading *reading = reader->reading;
    struct result *result = reader->results[side];
    struct result_row *row =
        reading_add_row(reading, &result->benchmarks[result->benchmark_count - 1]);
    if (!row)
        return false;
    for (size_t i = 0; i < reader->axis_count; i++) {
        if (!*cells->texts[i] || !*reader->header.texts[i])
            continue;
        struct axis_value *axis = reading_add_axis(reading, row);
        if (!axis)
            return false;
        *axis = axis_of(reading->arena, reader->header.texts[i], cells->texts[i]);
    }
    row->device = reader->devices[side];
    if (has_no_time(reader, side, cells)) {
        row->state = ROW_SKIPPED;
        row->reason = "the table has no time for it";
        return true;
    }
    struct timing timing = unknown_timing;
    const char *cell = cells->texts[reader->layout->parse_noise ? reader->noise_columns[side] : 0];
    struct printed noise = {NAN, NAN};
    if (reader->layout->parse_noise && !reader->layout->parse_noise(cell, &noise))
        return FAIL(reading->error, "'%s' is not a noise such as 1.25%%", cell);
    timing.mean = seconds;
    timing.noise = noise.value;
    row_add_timing(reading->arena, row, row_time_metric(row), timing);
    return true;
}

static bool read_row(struct markdown_reader *reader, const struct cells *cells)
{
    struct error *error = reader->reading->error;
    struct printed times[SIDES];
    struct printed diff;
    struct printed percent;
    if (cells->count != reader->header.count)
        return FAIL(error, "%zu cells under %zu titles; the row may be wrapped or cut short",
                    cells->count, reader->header.count);
    for (enum side side = 0; side < SIDES; side++) {
        const char *cell = cells->texts[reader->time_columns[side]];
        if (!reader->layout->parse_time(cell, &times[side]) && !has_no_time(reader, side, cells))
            return FAIL(error, "'%s' is not a time such as 12.345 us", cell);
    }
    if (reader->diff_column != NAME_ABSENT && reader->percent_column != NAME_ABSENT &&
        parse_time_cell(cells->texts[reader->diff_column], &diff) &&
        parse_percent_cell(cells->texts[reader->percent_column], &percent) && !isnan(diff.value))
        recover_digits(times, diff, percent);
    if (!add_side(reader, REF, cells, times[REF].value) ||
        !add_side(reader, CMP, cells, times[CMP].value))
        return false;
    if (!has_no_time(reader, CMP, cells))
        keep_verdict(reader, cells, times);
    return true;
}

static size_t count_times(const struct cells *cells)
{
    size_t count = 0;
    struct printed time;
    for (size_t i = 0; i < cells->count; i++)
        count += (parse_interval_cell(cells->texts[i], &time) ||
                  parse_bounds_cell(cells->texts[i], &time)) &&
                 isfinite(time.value);
    return count;
}

static bool looks_like_comparison(const struct cells *header)
{
    for (size_t i = 0; i < header->count; i++)
        if (!fnmatch("@(ref|cmp|%diff)?([!a-z]*|time|noise)", header->texts[i],
                     FNM_CASEFOLD | FNM_EXTMATCH))
            return true;
    return false;
}

/* A row of a table whose titles are unknown. It may hold a slowdown, which must not go unseen. */
static bool read_unknown_row(struct markdown_reader *reader, const struct cells *cells)
{
    struct arena *arena = reader->reading->arena;
    struct result *result = reader->results[CMP];
    /* Our own summary opens with excerpts of the full tables that follow. */
    if (find_title(&reader->header, "Status") == 0 && find_title(&reader->header, "Row") == 1)
        return true;
    const bool has_times = count_times(cells) >= SIDES;
    const bool compares = looks_like_comparison(&reader->header);
    if (has_times && compares)
        return FAIL(reader->reading->error,
                    "this table compares times, but has no columns Ref Time and Cmp Time; mend "
                    "its titles on line %zu, or take it out",
                    reader->header_line);
    if ((has_times || compares) && !reader->noted) {
        *ARENA_APPEND(arena, result->notes, result->note_count) = arena_format(
            arena, "%s: the table on line %zu is not read, as it has no Ref Time and Cmp Time.",
            reader->reading->path ? reader->reading->path : "input", reader->header_line);
        reader->noted = true;
    }
    return true;
}

/* Whether the line holds the titles of an HTML table, or of a table that has lost its separators.
 */
static bool has_bare_titles(struct arena *arena, const char *line)
{
    const char *text = arena_text_n(arena, line, strcspn(line, "\r\n"));
    return strstr(text, ">Ref Time</t") ||
           !fnmatch("*Ref Time*Ref Noise*Cmp Time*Cmp Noise*Diff*", text, 0);
}

/* Prose and empty lines do not end a table, so that no row is dropped in silence. */
static bool read_line(struct markdown_reader *reader, const char *line)
{
    struct arena *scratch = reader->reading->scratch;
    const char *heading = heading_text(scratch, line);
    if (heading)
        return read_heading(reader, heading);
    struct cells cells = split_cells(scratch, line);
    if (cells.count < 2 || is_rule(line))
        return !has_bare_titles(scratch, line) ||
               FAIL(reader->reading->error, "this table's cells are not parted by | or by tabs");
    const struct table_layout *layout = layout_of(&cells);
    if (layout)
        return read_header(reader, layout, cells);
    if (find_title(&cells, "Interval") != NAME_ABSENT && find_title(&cells, "Diff") != NAME_ABSENT)
        return FAIL(reader->reading->error,
                    "this table of ab's is by another metric than the time; compare its JSON");
    if (is_rule(next_line(line)) && !count_times(&cells)) {
        reader->place = IN_OTHER_TABLE;
        reader->header = cells;
        reader->header_line = reader->line;
        reader->noted = false;
        return true;
    }
    if (reader->place == IN_OTHER_TABLE)
        return read_unknown_row(reader, &cells);
    if (reader->place == IN_COMPARISON && (cells.bordered || count_times(&cells)))
        return read_row(reader, &cells);
    return reader->place == IN_COMPARISON || count_times(&cells) < SIDES ||
           FAIL(reader->reading->error, "this row has no header above it");
}

bool read_markdown(struct reading *reading, struct result *result)
{
    result->reference = reading_new_result(reading);
    struct markdown_reader reader = {
        .reading = reading, .results = {result->reference, result}, .benchmark = "unnamed"};
    reader.line = 1;
    for (const char *line = without_paste_marks(reading->scratch, reading->text); *line;
         line = next_line(line), reader.line++)
        if (!read_line(&reader, line))
            return FAIL_WITHIN(reading->error, "line %zu", reader.line);
    return reading->row_count ||
           FAIL(reading->error, "no Markdown table has rows under Ref Time and Cmp Time");
}

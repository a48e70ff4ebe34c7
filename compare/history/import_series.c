/* A history as CSV: a line for each commit, or for each commit and benchmark. */
#include "compare/history/date.h"
#include "compare/history/importing.h"
#include "results/csv/sheet.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <strings.h>

/* The first three can each name a line's commit. */
enum role { ROLE_COMMIT, ROLE_RUN, ROLE_DATE, ROLE_BENCHMARK, ROLE_UNIT, ROLE_SUBJECT, ROLES };

/* The titles of each role, as patterns. A column that fits the first is preferred. */
static const char *const titles[ROLES][2] = {
    [ROLE_COMMIT] = {"commit", "@(commit[ _]@(id|hash|sha)|hash|sha|revision)"},
    [ROLE_RUN] = {"run"},
    [ROLE_DATE] = {"date", "@(timestamp|datetime|time)"},
    [ROLE_BENCHMARK] = {"benchmark", "@(name|test)"},
    [ROLE_UNIT] = {"unit", "units"},
    [ROLE_SUBJECT] = {"subject", "?(commit[ _])message"},
};

struct series_sheet {
    struct import *import;
    struct sheet sheet;
    char delimiter, decimal_mark;
    enum date_order date_order;
    size_t columns[ROLES];
    const char **names; /* by column: the name of its series, or NULL where it holds none */
    struct name_set taken_names;
};

static bool has_title(const char *cell, enum role role, size_t preference)
{
    const char *pattern = titles[role][preference];
    return pattern && !fnmatch(pattern, cell, FNM_CASEFOLD | FNM_EXTMATCH);
}

static bool is_header(const char *line, char delimiter)
{
    struct arena scratch = {0};
    char *cells = arena_text_n(&scratch, line, strcspn(line, "\r\n"));
    const bool has_cells = strchr(cells, delimiter);
    bool found = false;
    while (has_cells && cells && !found) {
        char *cell = trim_spaces(strsep(&cells, (const char[]){delimiter, '\0'}));
        const size_t length = strlen(cell);
        if (length > 1 && *cell == '"' && cell[length - 1] == '"') {
            cell[length - 1] = '\0';
            cell++;
        }
        for (enum role role = ROLE_COMMIT; role <= ROLE_DATE; role++)
            found = found || has_title(cell, role, 0) || has_title(cell, role, 1);
    }
    arena_free(&scratch);
    return found;
}

bool holds_series(const char *text)
{
    char delimiter = 0;
    size_t line = 0;
    return sheet_find_header(text, is_header, &delimiter, &line);
}

/* The unit of time or rate that ends a cell such as "12.5 ms", or else "". */
static const char *unit_in(const char *cell)
{
    const char *end = cell + strlen(cell);
    const char *unit = end;
    while (unit > cell && !strchr("0123456789 ", unit[-1]))
        unit--;
    return *unit && (seconds_in(unit) > 0 || names_a_rate(unit)) ? unit : end;
}

/* Copies a cell without the spaces or apostrophes that group its digits, and without its unit or a
 * % sign. */
static bool strip_number(const char *cell, char text[LONGEST_NUMBER])
{
    static const char *const marks[] = {" ", "'", "\u00a0", "\u202f", "\u2019"};
    size_t used = 0;
    for (const char *unit = unit_in(cell);
         cell < unit && strcmp(cell, "%") != 0 && used + 1 < LONGEST_NUMBER; text[used++] = *cell++)
        for (size_t i = 0; used && i < COUNT_OF(marks); i++)
            if (!strncmp(cell, marks[i], strlen(marks[i])) &&
                strspn(cell + strlen(marks[i]), "0123456789") == 3)
                cell += strlen(marks[i]);
    text[used] = '\0';
    return used + 1 < LONGEST_NUMBER;
}

static bool parse_number(const char *cell, char decimal_mark, double *number)
{
    char stripped[LONGEST_NUMBER];
    char text[LONGEST_NUMBER];
    size_t group_marks = 0;
    return strip_number(cell, stripped) &&
           respell_number(trim_spaces(stripped), decimal_mark, text, &group_marks) &&
           parse_measurement(text, number) && isfinite(*number);
}

static size_t count_numbers(const struct sheet *sheet, size_t column, char decimal_mark)
{
    size_t count = 0;
    double number = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        count += parse_number(sheet_cell(&sheet->rows[i], column), decimal_mark, &number);
    return count;
}

static size_t count_dates(const struct sheet *sheet, size_t column, enum date_order order)
{
    struct arena scratch = {0};
    size_t count = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        count += date_from_text(&scratch, sheet_cell(&sheet->rows[i], column), order) != NULL;
    arena_free(&scratch);
    return count;
}

/* A series may have gaps such as "n/a", and a commit's message may be a number. But gaps repeat
 * themselves, so a series has more numbers than it has different texts. */
static bool holds_numbers(const struct sheet *sheet, size_t column)
{
    struct arena scratch = {0};
    struct name_set texts = {0};
    size_t numbers = 0;
    double number = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *cell = sheet_cell(&sheet->rows[i], column);
        if (parse_number(cell, '.', &number) || parse_number(cell, ',', &number))
            numbers++;
        else if (*cell)
            name_set_add(&scratch, &texts, cell);
    }
    arena_free(&scratch);
    return numbers && numbers >= texts.count;
}

/* A role's alternative titles are common words, so the cells must fit too. For example, "time" is
 * more often a series than a date. */
static bool suits_role(const struct sheet *sheet, size_t column, enum role role)
{
    if (role == ROLE_BENCHMARK)
        return !holds_numbers(sheet, column);
    return role != ROLE_DATE ||
           (count_dates(sheet, column, DATE_ORDER_UNKNOWN) == sheet->row_count &&
            (strcasecmp(sheet->header.cells[column], "time") != 0 ||
             !holds_numbers(sheet, column)));
}

static void find_roles(struct series_sheet *series)
{
    const struct sheet_row *header = &series->sheet.header;
    for (enum role role = 0; role < ROLES; role++) {
        series->columns[role] = NAME_ABSENT;
        for (size_t i = 0; i < header->cell_count; i++)
            if (has_title(header->cells[i], role, 0) ||
                (series->columns[role] == NAME_ABSENT && has_title(header->cells[i], role, 1) &&
                 suits_role(&series->sheet, i, role)))
                series->columns[role] = i;
    }
    const size_t day_first = count_dates(&series->sheet, series->columns[ROLE_DATE], DAY_FIRST);
    const size_t month_first = count_dates(&series->sheet, series->columns[ROLE_DATE], MONTH_FIRST);
    if (day_first != month_first)
        series->date_order = day_first > month_first ? DAY_FIRST : MONTH_FIRST;
}

/* Two benchmarks of one name stay two: within a scope, the second is called "NAME #2". */
static const char *distinct_name(struct series_sheet *series, const char *scope, const char *name)
{
    struct arena *scratch = series->import->reading.scratch;
    const char *distinct = name;
    for (size_t count = 2;; count++) {
        const size_t taken = series->taken_names.count;
        if (name_set_add(scratch, &series->taken_names,
                         arena_format(scratch, "%s\n%s", scope, distinct)) == taken)
            return distinct;
        distinct = arena_format(scratch, "%s #%zu", name, count);
    }
}

static void find_series(struct series_sheet *series)
{
    struct reading *reading = &series->import->reading;
    const struct sheet_row *header = &series->sheet.header;
    series->names = ARENA_NEW(reading->scratch, const char *, header->cell_count);
    for (size_t i = 0; i < header->cell_count; i++) {
        const char *title = header->cells[i];
        bool has_role = false;
        for (enum role role = 0; role < ROLES; role++)
            has_role |= series->columns[role] == i;
        /* A column without a title is empty, or numbers the lines as pandas does. */
        if (has_role || !*title)
            continue;
        if (!strcasecmp(title, "value") || holds_numbers(&series->sheet, i))
            series->names[i] = distinct_name(series, "", title);
        else
            name_set_add(reading->arena, &series->import->runs->remarks,
                         reading_text(reading, title));
    }
}

/* Where every number with a mark looks like 1,234, the delimiter hints at what the mark is. That is
 * only a guess, and a wrong one would make a step between 999 and 1,001. */
static bool guess_decimal_mark(struct series_sheet *series)
{
    const struct sheet *sheet = &series->sheet;
    const char other_mark = series->delimiter == ';' ? '.' : ',';
    series->decimal_mark = series->delimiter == ';' ? ',' : '.';
    for (size_t column = 0; series->delimiter != ',' && column < sheet->header.cell_count;
         column++) {
        const struct sheet_row *marked = NULL;
        bool has_plain = false;
        double number = 0;
        for (const struct sheet_row *row = sheet->rows;
             series->names[column] && row < sheet->rows + sheet->row_count; row++) {
            if (!parse_number(sheet_cell(row, column), '.', &number))
                continue;
            marked = strchr(sheet_cell(row, column), other_mark) ? row : marked;
            has_plain |= marked != row;
        }
        if (marked && has_plain)
            return FAIL(series->import->reading.error,
                        "line %zu: %s is '%s', which may be a fraction or thousands; save the file "
                        "without marks between thousands",
                        marked->line, series->names[column], sheet_cell(marked, column));
        if (marked)
            series->decimal_mark = other_mark;
    }
    return true;
}

static bool find_decimal_mark(struct series_sheet *series)
{
    size_t with_points = 0;
    size_t with_commas = 0;
    for (size_t i = 0; i < series->sheet.header.cell_count; i++) {
        with_points += series->names[i] ? count_numbers(&series->sheet, i, '.') : 0;
        with_commas += series->names[i] ? count_numbers(&series->sheet, i, ',') : 0;
    }
    series->decimal_mark = with_commas > with_points ? ',' : '.';
    return with_commas != with_points || guess_decimal_mark(series);
}

/* A spreadsheet's totals come last. They have a word for a commit, and lack the date that the other
 * lines have. */
static bool is_total(const struct series_sheet *series, const struct sheet_row *row,
                     const char *commit)
{
    const struct sheet *sheet = &series->sheet;
    const size_t dates = series->columns[ROLE_DATE];
    return !strcasecmp(commit, "total") ||
           (row == &sheet->rows[sheet->row_count - 1] && !strpbrk(commit, "0123456789") &&
            !*sheet_cell(row, dates) && *sheet_cell(sheet->rows, dates));
}

static bool begin_line(struct series_sheet *series, const struct sheet_row *row,
                       const char *const cells[ROLES])
{
    struct reading *reading = &series->import->reading;
    const char *date = cells[ROLE_DATE];
    struct new_run run = {.commit = "",
                          .subject = *cells[ROLE_SUBJECT] ? cells[ROLE_SUBJECT] : NULL,
                          .date = date_from_text(reading->scratch, date, series->date_order)};
    for (enum role role = ROLE_COMMIT; role <= ROLE_DATE && !*run.commit; role++)
        run.commit = cells[role];
    if (!*run.commit)
        return FAIL(reading->error, "it has no commit, run or date");
    if (is_total(series, row, run.commit))
        return FAIL(reading->error, "'%s' looks like a total, and not a run; remove the line",
                    run.commit);
    if (*date && !run.date)
        return FAIL(reading->error, "'%s' is no date, or could be two; write it like 2026-12-31",
                    date);
    /* A run for each line, so that a file that has grown adds only its new lines. */
    import_run(series->import, run, *date ? date : NULL);
    return true;
}

static bool add_line(struct series_sheet *series, const struct sheet_row *row)
{
    struct reading *reading = &series->import->reading;
    const char *cells[ROLES];
    for (enum role role = 0; role < ROLES; role++)
        cells[role] = sheet_cell(row, series->columns[role]);
    if (!begin_line(series, row, cells))
        return false;
    const char *scope = arena_format(reading->scratch, "%s\n%s\n%s\n%s", cells[ROLE_COMMIT],
                                     cells[ROLE_RUN], cells[ROLE_DATE], cells[ROLE_UNIT]);
    const char *benchmark =
        *cells[ROLE_BENCHMARK] ? distinct_name(series, scope, cells[ROLE_BENCHMARK]) : NULL;

    for (size_t column = 0; column < row->cell_count; column++) {
        if (!series->names[column] || !*row->cells[column])
            continue;
        struct imported_value value = {
            .suite = benchmark, .name = series->names[column], .unit = unit_in(row->cells[column])};
        value.unit = *value.unit ? value.unit : cells[ROLE_UNIT];
        if (!parse_number(row->cells[column], series->decimal_mark, &value.value))
            value.value = NAN;
        if (!strcasecmp(value.name, "value")) {
            const char *file = basename(reading->path);
            value.name =
                benchmark ? benchmark : arena_text_n(reading->scratch, file, strcspn(file, "."));
            value.suite = NULL;
        }
        if (!import_value(series->import, value))
            return false;
    }
    return true;
}

bool import_series(struct import *import)
{
    struct series_sheet series = {.import = import};
    const struct sheet *sheet = &series.sheet;
    size_t line = 0;
    const char *text = sheet_find_header(import->reading.text, is_header, &series.delimiter, &line);
    if (!sheet_parse_from(&import->reading, text, line, series.delimiter, &series.sheet))
        return false;
    find_roles(&series);
    find_series(&series);
    if (!find_decimal_mark(&series))
        return false;
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (!add_line(&series, row))
            return FAIL_WITHIN(import->reading.error, "line %zu", row->line);
    return true;
}

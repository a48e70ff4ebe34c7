#include "results/csv/sheet.h"

#include "results/csv/read.h"
#include "results/text/escape.h"

#include <csv.h>
#include <string.h>

struct sheet_builder {
    struct reading *reading;
    struct sheet *sheet;
    struct sheet_row row;
    size_t line;
    bool failed;
};

static bool has_title(const char *line, char delimiter, const char *title)
{
    const char stops[] = {delimiter, '\r', '\n', '\0'};
    for (;; line++) {
        const char *cell = line + strspn(line, " \"");
        line += strcspn(line, stops);
        if (!strncasecmp(cell, title, strlen(title))) {
            const char *after = cell + strlen(title);
            if (after + strspn(after, " \"") == line)
                return true;
        }
        if (*line != delimiter)
            return false;
    }
}

const char *sheet_find_header(const char *text, header_test *is_header, char *delimiter,
                              size_t *line)
{
    for (*line = 1; *text; text = next_line(text), ++*line) {
        for (const char *candidate = ",;\t"; *candidate; candidate++) {
            *delimiter = *candidate;
            if (is_header(text, *delimiter))
                return text;
        }
    }
    return NULL;
}

static bool is_result_header(const char *line, char delimiter)
{
    return has_title(line, delimiter, "Benchmark") && has_title(line, delimiter, "Skipped");
}

bool holds_csv_header(const char *text)
{
    char delimiter = 0;
    size_t line = 0;
    return sheet_find_header(text, is_result_header, &delimiter, &line) != NULL;
}

const char *sheet_cell(const struct sheet_row *row, size_t column)
{
    return column < row->cell_count ? row->cells[column] : "";
}

static void add_cell(void *bytes, size_t length, void *context)
{
    struct sheet_builder *builder = context;
    struct arena *scratch = builder->reading->scratch;
    if (!builder->failed && builder->row.cell_count == MAX_CSV_COLUMNS) {
        error_set(builder->reading->error, "more than the limit of %d columns", MAX_CSV_COLUMNS);
        builder->failed = true;
    }
    if (builder->failed)
        return;
    const char *cell = length ? arena_text_n(scratch, bytes, length) : "";
    cell += *cell == '\'' && csv_needs_apostrophe(cell);
    *ARENA_APPEND(scratch, builder->row.cells, builder->row.cell_count) = cell;
}

static bool is_data(const struct sheet_row *row, struct sheet *sheet)
{
    const struct sheet_row *header = &sheet->header;
    bool empty = true;
    bool repeats_header = true;
    for (size_t i = 0; i < row->cell_count; i++) {
        empty = empty && !*row->cells[i];
        repeats_header = repeats_header && !strcmp(row->cells[i], sheet_cell(header, i));
    }
    sheet->is_joined |= repeats_header && !empty;
    return !empty && !repeats_header;
}

static bool keep_row(struct sheet_builder *builder, const struct sheet_row *row, bool ends_line)
{
    struct sheet *sheet = builder->sheet;
    struct error *error = builder->reading->error;
    size_t wanted = sheet->header.cell_count;
    if (row->cell_count > wanted)
        return FAIL(error,
                    "%zu cells under %zu titles; a name that holds the delimiter needs quotes, "
                    "which NVBench does not write",
                    row->cell_count, wanted);
    if (row->cell_count < wanted && !ends_line)
        return FAIL(error, "%zu cells under %zu titles; the file may be cut short", row->cell_count,
                    wanted);
    if (sheet->row_count == MAX_FILE_ROWS)
        return FAIL(error, "more than the limit of %d rows", MAX_FILE_ROWS);
    *ARENA_APPEND(builder->reading->scratch, sheet->rows, sheet->row_count) = *row;
    return true;
}

static void end_row(int terminator, void *context)
{
    struct sheet_builder *builder = context;
    builder->row.line = builder->line;
    if (!builder->sheet->header.cell_count)
        builder->sheet->header = builder->row;
    else if (!builder->failed && is_data(&builder->row, builder->sheet))
        builder->failed = !keep_row(builder, &builder->row, terminator != -1);
    builder->row = (struct sheet_row){0};
}

static int is_space(unsigned char character)
{
    return character == ' ';
}

/* Line by line, since libcsv counts none. */
static bool feed(struct csv_parser *parser, const char *text, struct sheet_builder *builder)
{
    struct error *error = builder->reading->error;
    for (;; builder->line++) {
        size_t length = (size_t)(next_line(text) - text);
        if (csv_parse(parser, text, length, add_cell, end_row, builder) != length)
            return FAIL(error, "a quotation mark is out of place");
        text += length;
        if (builder->failed || !*text)
            break;
    }
    if (!builder->failed && csv_fini(parser, add_cell, end_row, builder) != 0)
        return FAIL(error, "the file ends inside quotation marks");
    return !builder->failed;
}

bool sheet_parse(struct reading *reading, struct sheet *sheet)
{
    char delimiter = 0;
    size_t line = 0;
    const char *text = sheet_find_header(reading->text, is_result_header, &delimiter, &line);
    if (!text)
        return FAIL(reading->error, "no line has the titles Benchmark and Skipped");
    return sheet_parse_from(reading, text, line, delimiter, sheet);
}

bool sheet_parse_from(struct reading *reading, const char *text, size_t line, char delimiter,
                      struct sheet *sheet)
{
    struct sheet_builder builder = {.reading = reading, .sheet = sheet, .line = line};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    bool parsed = feed(&parser, text, &builder);
    csv_free(&parser);
    return parsed || FAIL_WITHIN(reading->error, "line %zu", builder.line);
}

bool respell_number(const char *cell, char decimal_mark, char text[LONGEST_NUMBER],
                    size_t *group_marks)
{
    size_t used = 0;
    bool may_group = cell[strspn(cell, "+-")] != '0';
    *group_marks = 0;
    if (strlen(cell) >= LONGEST_NUMBER)
        return false;
    for (; *cell; cell++) {
        if (*cell == decimal_mark || !strchr(".,", *cell)) {
            text[used++] = (char)(*cell == decimal_mark ? '.' : *cell);
            may_group = may_group && *cell != decimal_mark;
            continue;
        }
        if (!may_group || !used || strspn(cell + 1, "0123456789") != 3)
            return false;
        ++*group_marks;
    }
    text[used] = '\0';
    return true;
}

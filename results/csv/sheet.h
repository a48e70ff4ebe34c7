/* A CSV file as cells, from its header line on. */
#ifndef RESULTS_CSV_SHEET_H
#define RESULTS_CSV_SHEET_H

#include "results/reading.h"

enum { MAX_CSV_COLUMNS = 1024 };

struct sheet_row {
    size_t line;
    const char **cells;
    size_t cell_count;
};

struct sheet {
    bool is_joined; /* its header comes again, as in files that were put end to end */
    struct sheet_row header;
    struct sheet_row *rows; /* without empty ones and repeated headers */
    size_t row_count;
};

typedef bool header_test(const char *line, char delimiter);

/* A spreadsheet may put a title or empty rows first, and has its own delimiter. Gives the first
 * line that passes the test, with its delimiter and number, or NULL if none does. */
const char *sheet_find_header(const char *text, header_test *is_header, char *delimiter,
                              size_t *line);

/* The cells live in the reading's scratch arena. */
bool sheet_parse(struct reading *reading, struct sheet *sheet);
/* For any other table, whose header is the line with this number at `text`. */
bool sheet_parse_from(struct reading *reading, const char *text, size_t line, char delimiter,
                      struct sheet *sheet);

/* "" past the row's end, so also for a column of NAME_ABSENT. */
const char *sheet_cell(const struct sheet_row *row, size_t column);

enum { LONGEST_NUMBER = 64 };

/* Respells a number as C reads it. A mark that groups digits must have three after it. */
bool respell_number(const char *cell, char decimal_mark, char text[LONGEST_NUMBER],
                    size_t *group_marks);

#endif

/* Tables that the script sorts. */
#ifndef COMPARE_REPORT_HTML_CELLS_H
#define COMPARE_REPORT_HTML_CELLS_H

#include "compare/report/html/page.h"
#include "results/result.h"
#include "results/text/name_set.h"

/* The headings follow the first call, and the rows the second. */
void cells_begin(const struct page *page, const char *class_name);
void cells_body(const struct page *page);
void cells_end(const struct page *page);

void text_heading(const struct page *page, const char *title);
void number_heading(const struct page *page, const char *title);

void text_cell(const struct page *page, const char *text);

/* Sorted by `order`, with NAN last. */
void number_cell(const struct page *page, const char *text, double order);

/* The axes of a table's rows, each once whatever its {ct}. Starts as {0}. */
struct axis_columns {
    struct name_set bare_names;
    const char **titles;
    size_t count;
};

void axis_columns_add(struct arena *arena, struct axis_columns *columns,
                      const struct result_row *row);
void axis_headings(const struct page *page, const struct axis_columns *columns);
void axis_cells(const struct page *page, const struct axis_columns *columns,
                const struct result_row *row);

#endif

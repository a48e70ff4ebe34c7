/* The frame of a page, and its parts that the script acts on. Texts are plain unless they are
 * said to be markup; class names never come from files. */
#ifndef COMPARE_REPORT_HTML_PAGE_H
#define COMPARE_REPORT_HTML_PAGE_H

#include "results/support/arena.h"

#include <stdio.h>

/* A browser lays out this many rows in about a second. */
enum { PAGE_MOST_ROWS = 4000 };

struct page {
    struct arena *arena;
    FILE *stream;
};

/* The format is markup, so texts among the arguments must come through `escaped`. */
PRINTF_LIKE(2) void emit(const struct page *page, const char *format, ...);
const char *escaped(const struct page *page, const char *text);

void page_begin(const struct page *page, const char *title);
void page_end(const struct page *page);

/* Small print; nothing for NULL or "". */
void page_remark(const struct page *page, const char *text);

/* Says that only `shown` things are drawn; nothing where none is left out. */
void page_left_out(const struct page *page, size_t shown, size_t left_out, const char *things);

void page_rows_left_out(const struct page *page, size_t count);

/* Panes within one "tabs" element show one at a time, with a button for each. */
void tabs_begin(const struct page *page);
void pane_begin(const struct page *page, const char *label, bool chosen);
void pane_end(const struct page *page);
void tabs_end(const struct page *page);

/* The bar that filters rows by their data-status. A status without rows gets no button. */
struct status_count {
    const char *label, *class_name;
    size_t count;
};
void page_filter(const struct page *page, const struct status_count *statuses, size_t count);

#endif

/* The parts of a comparison's page. */
#ifndef COMPARE_REPORT_HTML_SECTIONS_H
#define COMPARE_REPORT_HTML_SECTIONS_H

#include "compare/report/html/axis_roles.h"
#include "compare/report/html/page.h"
#include "compare/report/outline.h"

/* One benchmark on one device. */
struct section {
    const struct compare_options *options;
    const struct compared_table *table;
    struct row_list worst_first;
    struct axis_roles roles;
};

void write_overview(const struct page *page, const struct comparison *comparison,
                    const struct outline *outline);

void write_causes(const struct page *page, const struct outline *outline);
/* A line for each benchmark, with a dot for each row. */
void write_strips(const struct page *page, const struct comparison *comparison,
                  const struct ranking *ranking);

/* These write nothing where the section has nothing for them. */
void write_heat_maps(const struct page *page, const struct section *section);
void write_crossover_plots(const struct page *page, const struct section *section);
void write_histograms(const struct page *page, const struct section *section);

void write_row_table(const struct page *page, const struct section *section);
void write_highlight_table(const struct page *page, const struct comparison *comparison,
                           struct row_list rows);

const char *verdict_class(enum verdict verdict);

/* These give markup. */
const char *status_badge(const struct page *page, const struct compare_options *options,
                         enum verdict verdict);
const char *count_badges(const struct page *page, const struct compare_options *options,
                         const struct compared_table *table);
const char *section_link(const struct page *page, const struct comparison *comparison,
                         const struct compared_table *table, const char *text);

#endif

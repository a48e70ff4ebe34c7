/* The overview's list of benchmarks. All strips share one scale of %Diff. */
#include "compare/report/html/sections.h"

#include "compare/report/html/cells.h"
#include "results/text/units.h"

#include <math.h>

enum { WIDTH = 400, MARGIN = 18, HEIGHT = 20, TICK_SPACING = 40 };

struct strip_span {
    double least, most;
};

/* The scale is linear near 0 and compressed far from it, so that 3% and 9-fold both show. */
static double stretch(double diff)
{
    const double most_log = 10;
    const double knee = 0.05;
    return asinh(fmin(fmax(log1p(diff), -most_log), most_log) / knee);
}

static double x_of(struct strip_span span, double diff)
{
    return MARGIN + (stretch(diff) - span.least) / (span.most - span.least) * (WIDTH - 2 * MARGIN);
}

static struct strip_span span_of(struct row_list rows)
{
    struct strip_span span = {stretch(-0.05), stretch(0.05)};
    for (size_t i = 0; i < rows.count; i++) {
        if (isnan(rows.rows[i]->diff))
            continue;
        span.least = fmin(span.least, stretch(rows.rows[i]->diff));
        span.most = fmax(span.most, stretch(rows.rows[i]->diff));
    }
    return span;
}

static void write_ticks(const struct page *page, struct strip_span span, const double *diffs,
                        size_t count)
{
    double last = x_of(span, 0);
    for (size_t i = 0; i < count; i++) {
        double x = x_of(span, diffs[i]);
        if (fabs(x - last) < TICK_SPACING || x < MARGIN - 1 || x > WIDTH - MARGIN + 1)
            continue;
        last = x;
        emit(page, "<text x=\"%.0f\" y=\"14\">%+g%%</text>", x, 100 * diffs[i]);
    }
}

static void write_scale(const struct page *page, struct strip_span span)
{
    static const double gains[] = {-0.02, -0.05, -0.1, -0.2, -0.5, -0.9, -0.99};
    static const double losses[] = {0.02, 0.05, 0.1, 0.2, 0.5, 1, 3, 9, 99};
    emit(page, "<th><svg class=\"strip\" viewBox=\"0 0 %d %d\"><text x=\"%.0f\" y=\"14\">0</text>",
         WIDTH, HEIGHT, x_of(span, 0));
    write_ticks(page, span, gains, COUNT_OF(gains));
    write_ticks(page, span, losses, COUNT_OF(losses));
    emit(page, "</svg></th>");
}

/* The worst rows are drawn last, on top. One that would be covered is not drawn. */
static void write_strip(const struct page *page, struct strip_span span,
                        struct row_list worst_first)
{
    static const char *const shapes[] = {[VERDICT_SAME] = "m-1-4h2v8h-2z",
                                         [VERDICT_FAST] = "m-4 0l7-4.5v9z",
                                         [VERDICT_SLOW] = "m4 0l-7-4.5v9z",
                                         [VERDICT_UNKNOWN] = "m0-4l4 4-4 4-4-4z",
                                         [VERDICT_FAIL] = "m-4-4h8v8h-8z"};
    bool drawn[COUNT_OF(shapes)][WIDTH] = {0};
    emit(page,
         "<td><svg class=\"strip\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%%Diff of each "
         "row\"><path class=\"axis\" d=\"M%.0f 0v%d\"/>",
         WIDTH, HEIGHT, x_of(span, 0), HEIGHT);
    for (size_t i = worst_first.count; i--;) {
        const struct compared_row *row = worst_first.rows[i];
        int x = isnan(row->diff) ? 0 : (int)x_of(span, row->diff);
        if (!x || drawn[row->verdict][x])
            continue;
        drawn[row->verdict][x] = true;
        emit(page, "<path class=\"%s\" d=\"M%d %d%s\"/>", verdict_class(row->verdict), x,
             HEIGHT / 2, shapes[row->verdict]);
    }
    emit(page, "</svg></td>");
}

static void write_figures(const struct page *page, const struct compared_table *table)
{
    double loss = NAN;
    double worst = NAN;
    for (size_t i = 0; i < table->row_count; i++)
        if (isnan(loss) || table->rows[i].loss > loss) {
            loss = table->rows[i].loss;
            worst = table->rows[i].diff;
        }
    double mean = tables_geomean_diff(table, 1);
    number_cell(page, format_signed_percent(page->arena, worst), worst);
    number_cell(page, format_signed_percent(page->arena, mean), mean);
}

void write_strips(const struct page *page, const struct comparison *comparison,
                  const struct ranking *ranking)
{
    struct strip_span span = span_of(ranking->worst_first);
    cells_begin(page, "benchmarks");
    text_heading(page, "Benchmark");
    text_heading(page, "Rows");
    number_heading(page, "Worst");
    number_heading(page, "Geomean");
    write_scale(page, span);
    cells_body(page);
    for (size_t i = 0; i < ranking->table_count; i++) {
        const struct compared_table *table = ranking->tables[i].table;
        emit(page,
             "<tr><td class=\"text name\">%s</td><td class=\"text\" data-order=\"%zu\">%s</td>",
             section_link(page, comparison, table, compared_table_label(page->arena, table)), i,
             count_badges(page, comparison->options, table));
        write_figures(page, table);
        write_strip(page, span, ranking->tables[i].worst_first);
        emit(page, "</tr>\n");
    }
    cells_end(page);
}

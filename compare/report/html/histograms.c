/* Both sides' samples on one time axis: Ref above it, Cmp below. */
#include "compare/report/html/sections.h"

#include "results/support/order.h"
#include "results/text/units.h"

#include <math.h>
#include <stdlib.h>

enum { BINS = 40, BIN_WIDTH = 6, LEFT = 30, MIDDLE = 46, TALLEST = 40, WIDTH = 280, HEIGHT = 106 };
enum { ROWS_A_PANE = 8, MOST_ROWS = ROWS_A_PANE * 12 };

struct sorted_times {
    double *values;
    size_t count;
};

struct distribution {
    const struct compared_row *row;
    struct sorted_times sides[2];
};

/* For a result of `ab`, each process gives one value to draw. */
static struct sorted_times times_of(struct arena *arena, const struct section *section,
                                    const struct result_row *row)
{
    const struct measurement *measured = row_judged(row, section->table->metric);
    const struct process_values *processes = section->table->paired ? measured->processes : NULL;
    const double *typical = processes ? processes->typical : NULL;
    const float *samples = measured->timing ? measured->timing->samples : NULL;
    size_t count = samples && !section->table->paired ? measured->timing->count : 0;
    if (typical)
        count = processes->count;
    struct sorted_times times = {.values = ARENA_NEW(arena, double, count)};
    for (size_t i = 0; i < count; i++) {
        double time = typical ? typical[i] : samples[i];
        if (isfinite(time) && time > 0)
            times.values[times.count++] = time;
    }
    qsort(times.values, times.count, sizeof *times.values, order_doubles);
    return times;
}

/* A few outliers would squeeze all other samples into one bin. */
static size_t outliers_of(const struct sorted_times *times)
{
    return times->count / 100;
}

static void write_side(const struct page *page, const struct sorted_times *times, int side,
                       double least, double most)
{
    size_t bins[BINS] = {0};
    size_t fullest = 1;
    for (size_t i = 0; i < times->count; i++) {
        double place = (times->values[i] - least) / (most - least) * BINS;
        size_t *bin = &bins[(size_t)fmin(fmax(place, 0), BINS - 1)];
        if (++*bin > fullest)
            fullest = *bin;
    }
    emit(page, "<g class=\"series%d\"><path class=\"bars\" d=\"", side);
    for (int i = 0; i < BINS; i++)
        if (bins[i])
            emit(page, "M%d %dv%.1fh%dV%dz", LEFT + i * BIN_WIDTH, MIDDLE,
                 (side ? 1 : -1) * fmax(1.5, TALLEST * (double)bins[i] / (double)fullest),
                 BIN_WIDTH - 1, MIDDLE);
    emit(page,
         "\"><title>%zu samples</title></path></g><text class=\"start\" x=\"0\" y=\"%d\">%s</text>",
         times->count, side ? MIDDLE + 14 : MIDDLE - 6, side ? "Cmp" : "Ref");
}

static void write_histogram(const struct page *page, const struct section *section,
                            const struct distribution *distribution)
{
    struct arena *arena = page->arena;
    const struct compared_row *row = distribution->row;
    double least = INFINITY;
    double most = 0;
    for (int side = 0; side < 2; side++) {
        const struct sorted_times *times = &distribution->sides[side];
        least = fmin(least, times->values[outliers_of(times)]);
        most = fmax(most, times->values[times->count - 1 - outliers_of(times)]);
    }
    emit(page,
         "<figure><figcaption>%s<br>%s %s</figcaption><svg viewBox=\"0 0 %d %d\" role=\"img\" "
         "aria-label=\"Histograms of both sides' times\">",
         escaped(page, row_label(arena, row->named)),
         status_badge(page, section->options, row->verdict),
         format_signed_percent(arena, row->diff), WIDTH, HEIGHT);
    for (int side = 0; side < 2; side++)
        write_side(page, &distribution->sides[side], side, least, most);
    emit(page,
         "<path class=\"axis\" d=\"M%d %dh%d\"/><text class=\"start\" x=\"%d\" y=\"%d\">%s</text>"
         "<text class=\"end\" x=\"%d\" y=\"%d\">%s</text></svg></figure>\n",
         LEFT, MIDDLE, BINS * BIN_WIDTH, LEFT, HEIGHT - 5, format_duration(arena, least),
         LEFT + BINS * BIN_WIDTH, HEIGHT - 5, format_duration(arena, most));
}

void write_histograms(const struct page *page, const struct section *section)
{
    struct distribution *found = NULL;
    size_t count = 0;
    for (size_t i = 0; metric_is_time(section->table->metric) && i < section->worst_first.count;
         i++) {
        const struct compared_row *row = section->worst_first.rows[i];
        if (isnan(row->diff))
            continue;
        struct distribution next = {row,
                                    {times_of(page->arena, section, row->ref.row),
                                     times_of(page->arena, section, row->cmp.row)}};
        if (next.sides[0].count && next.sides[1].count)
            *ARENA_APPEND(page->arena, found, count) = next;
    }
    if (!count)
        return;
    size_t shown = count < MOST_ROWS ? count : MOST_ROWS;
    emit(page, "<h3>%s, worst rows first</h3>\n",
         section->table->paired ? "Times of the worker processes" : "Samples");
    tabs_begin(page);
    for (size_t first = 0; first < shown; first += ROWS_A_PANE) {
        size_t end = first + ROWS_A_PANE < shown ? first + ROWS_A_PANE : shown;
        pane_begin(page,
                   shown > ROWS_A_PANE ? arena_format(page->arena, "%zu–%zu", first + 1, end) : "",
                   false);
        emit(page, "<div class=\"charts\">\n");
        for (size_t i = first; i < end; i++)
            write_histogram(page, section, &found[i]);
        emit(page, "</div>\n");
        pane_end(page);
    }
    tabs_end(page);
    page_remark(page, "Each side is scaled to its fullest bin. The outer bins also hold the "
                      "fastest and the slowest 1%.");
    page_left_out(page, shown, count - shown, "rows");
}

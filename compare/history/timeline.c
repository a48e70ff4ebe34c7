/* Labels and marks are placed by percentages, and only the lines are stretched, so that text keeps
 * its size on any screen. */
#include "compare/history/timeline.h"

#include "compare/report/html/chart.h"
#include "results/text/units.h"

#include <math.h>

/* A narrow screen shows every other one of the labels below. */
enum { DATE_LABELS = 5, VALUE_LABELS = 5, MOST_DOTS = 150, LONGEST_LABEL = 12 };
/* A step's size is left off where it would cover the one before, on a wide screen. */
#define LABEL_ROOM_PERCENT 6.0

struct timeline {
    const struct page *page;
    const struct history *history;
    const struct stored_series *series;
    double bottom, top;
};

static double x_of(const struct timeline *timeline, double run)
{
    return 100 * (run + 0.5) / (double)timeline->history->run_count;
}

static double y_of(const struct timeline *timeline, double value)
{
    return 100 * (timeline->top - value) / (timeline->top - timeline->bottom);
}

/* A flat series gets 3% of room on both sides, so that its noise looks as small as it is. */
static void choose_range(struct timeline *timeline)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < timeline->series->count; i++) {
        least = fmin(least, timeline->series->points[i].value);
        most = fmax(most, timeline->series->points[i].value);
    }
    double margin = fmax(0.15 * (most - least), 0.03 * fmax(fabs(least), fabs(most)));
    margin = margin > 0 ? margin : 1;
    timeline->bottom = least < 0 ? least - margin : fmax(0, least - margin);
    timeline->top = most + margin;
}

static void write_values(const struct timeline *timeline)
{
    const struct page *page = timeline->page;
    const double step = round_step((timeline->top - timeline->bottom) / VALUE_LABELS);
    for (int i = 0; i <= VALUE_LABELS; i++) {
        const double value = (ceil(timeline->bottom / step) + i) * step;
        if (value <= timeline->top)
            emit(page, "<span class=\"value\" style=\"top:%.1f%%\">%s</span>",
                 y_of(timeline, value),
                 quantity_label(page->arena, timeline->series->metric->unit, value));
    }
}

static void write_dates(const struct timeline *timeline)
{
    const struct page *page = timeline->page;
    const struct history *history = timeline->history;
    size_t last = SIZE_MAX;
    for (size_t i = 0; i < DATE_LABELS; i++) {
        const size_t run = i * (history->run_count - 1) / (DATE_LABELS - 1);
        const struct stored_commit *commit = &history->commits[history->runs[run].commit];
        if (run != last)
            emit(page, "<span class=\"date%s\" style=\"left:%.2f%%\">%s</span>",
                 i % 2 ? " minor" : "", x_of(timeline, (double)run),
                 escaped(page, commit->date ? commit_day(page->arena, commit)
                                            : arena_format(page->arena, "%.*s", LONGEST_LABEL,
                                                           commit_label(page->arena, commit))));
        last = run;
    }
}

static void write_lines(const struct timeline *timeline, const struct found_step *steps,
                        size_t step_count)
{
    const struct page *page = timeline->page;
    const struct point *points = timeline->series->points;
    const size_t count = timeline->series->count;
    emit(page, "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" role=\"img\" "
               "aria-label=\"The series over time\"><path class=\"levels\" d=\"");
    for (size_t i = 0; step_count && i <= step_count; i++)
        emit(page, "M%.2f %.2fH%.2f",
             x_of(timeline, (i ? steps[i - 1].after.run : points[0].run) - 0.5),
             y_of(timeline, i ? steps[i - 1].step.after : steps->step.before),
             x_of(timeline,
                  (i < step_count ? steps[i].after.run : points[count - 1].run + 1) - 0.5));
    emit(page, "\"/><polyline points=\"");
    for (size_t i = 0; i < count; i++)
        emit(page, "%.2f,%.1f ", x_of(timeline, points[i].run), y_of(timeline, points[i].value));
    emit(page, "\"/><path class=\"dots\" d=\"");
    for (size_t i = 0; count <= MOST_DOTS && i < count; i++)
        emit(page, "M%.2f %.1fh0", x_of(timeline, points[i].run), y_of(timeline, points[i].value));
    emit(page, "\"/></svg>");
}

static void write_marks(const struct timeline *timeline, const struct found_step *steps,
                        size_t step_count)
{
    const struct page *page = timeline->page;
    const struct history *history = timeline->history;
    double free_from = 0;
    for (const struct found_step *found = steps; found < steps + step_count; found++) {
        const struct stored_commit *commit = commit_of(history, found->after);
        const char *change = format_signed_percent(page->arena, found->step.change);
        const double x = x_of(timeline, found->after.run - 0.5);
        emit(
            page,
            "<a class=\"step %s\" style=\"left:%.2f%%\" href=\"#finding%td\" title=\"%s at %s %s\">"
            "<b>%s</b></a>",
            step_is_worse(found) ? "worse" : "better", x, commit - history->commits, change,
            escaped(page, commit_label(page->arena, commit)), escaped(page, commit->subject),
            x < free_from ? "" : change);
        free_from = x < free_from ? free_from : x + LABEL_ROOM_PERCENT;
    }
}

/* page.js shows the run under the pointer from the values here, which skip the runs without one. */
void timeline_write(const struct page *page, const struct history *history,
                    const struct stored_series *series, const struct found_step *steps,
                    size_t step_count)
{
    struct timeline timeline = {page, history, series, 0, 0};
    choose_range(&timeline);
    emit(page, "<div class=\"timeline\" data-values=\"");
    for (size_t i = 0, run = 0; i < series->count; i++) {
        for (; run < series->points[i].run; run++)
            emit(page, "|");
        emit(page, "%s", metric_format(page->arena, series->metric, series->points[i].value));
    }
    emit(page, "\">");
    write_values(&timeline);
    write_dates(&timeline);
    write_lines(&timeline, steps, step_count);
    write_marks(&timeline, steps, step_count);
    emit(page, "</div><p class=\"pointed\"></p>\n");
}

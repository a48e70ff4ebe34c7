/* The page of a history: its findings, then its series over time. */
#include "compare/history/findings.h"

#include "compare/report/html/cells.h"
#include "compare/report/html/chart.h"
#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

/* These keep the page quick to open. Series with steps are drawn first. */
enum { MOST_POINTS = 200000, MOST_CHARTS = 2000, MOST_STEPS_OF_A_FINDING = 10, OPEN_CHARTS = 3 };

struct drawing {
    const struct findings *findings;
    FILE *stream;
    const struct found_step *step; /* the next one; series come in the order of the steps */
    size_t charts, points;
};

static void write_finding(const struct page *page, const struct history *history,
                          const struct finding *finding)
{
    struct arena *arena = page->arena;
    emit(page, "<section class=\"finding\"><h3><b class=\"status %s\">%s</b> at %s</h3>\n",
         finding->worse_count ? "slow" : "fast", finding_summary(arena, finding),
         escaped(page, commit_label(arena, &history->commits[finding->commit])));
    for (size_t i = 0; i < finding->new_setup_count; i++)
        emit(page, "<p>Also new here: %s.</p>\n", escaped(page, finding->new_setup[i]));
    if (finding->explanation)
        emit(page, "<p>Why, in the first row: %s</p>\n", escaped(page, finding->explanation));
    cells_begin(page, "steps");
    text_heading(page, "Series");
    number_heading(page, "Before");
    number_heading(page, "After");
    number_heading(page, "Change");
    text_heading(page, "Interval");
    cells_body(page);
    for (size_t i = 0; i < finding->count && i < MOST_STEPS_OF_A_FINDING; i++) {
        const struct found_step *found = finding->steps[i];
        const struct step *step = &found->step;
        emit(page, "<tr><td class=\"text\"><a href=\"#series%jd\">%s %s</a></td>",
             (intmax_t)found->row->id, escaped(page, stored_title(arena, found->row)),
             escaped(page, found->row->label));
        number_cell(page, metric_format(arena, found->metric, step->before), step->before);
        number_cell(page, metric_format(arena, found->metric, step->after), step->after);
        number_cell(page, format_signed_percent(arena, step->change), step->change);
        text_cell(page, step_interval(arena, step));
        emit(page, "</tr>\n");
    }
    cells_end(page);
    if (finding->count > MOST_STEPS_OF_A_FINDING)
        page_rows_left_out(page, finding->count - MOST_STEPS_OF_A_FINDING);
    emit(page, "</section>\n");
}

static void draw_series(void *context, const struct stored_series *series)
{
    struct drawing *drawing = context;
    const struct history *history = drawing->findings->history;
    if (drawing->charts == MOST_CHARTS || drawing->points > MOST_POINTS)
        return;
    struct arena arena = {0};
    const struct page page = {&arena, drawing->stream};
    struct scale scale = {
        .title = series->metric->title, .unit = series->metric->unit, .is_close_up = true};
    struct chart_line line = {.name = series->metric->title};
    struct chart chart = {.title = series->row->gpu,
                          .x_title = "Commit",
                          .scale = &scale,
                          .lines = &line,
                          .line_count = 1};
    for (const struct point *point = series->points; point < series->points + series->count;
         point++) {
        scale_include(&scale, point->value);
        chart_line_add(
            &arena, &line,
            (struct chart_point){.x = point->run,
                                 .y = point->value,
                                 .x_label = commit_label(
                                     &arena, &history->commits[history->runs[point->run].commit])});
    }
    const struct found_step *end = drawing->findings->steps + drawing->findings->step_count;
    for (; drawing->step < end && drawing->step->row == series->row &&
           drawing->step->metric == series->metric;
         drawing->step++)
        *ARENA_APPEND(&arena, chart.marks, chart.mark_count) =
            (struct chart_mark){drawing->step->after.run - 0.5,
                                format_signed_percent(&arena, drawing->step->step.change)};

    emit(&page,
         "<details class=\"benchmark\" id=\"series%jd\"%s><summary><h2>%s %s</h2><span "
         "class=\"remark\">%s, %s</span></summary>\n<div class=\"charts\">",
         (intmax_t)series->row->id, drawing->charts < OPEN_CHARTS ? " open" : "",
         escaped(&page, stored_title(&arena, series->row)), escaped(&page, series->row->label),
         escaped(&page, series->metric->name), counted(&arena, chart.mark_count, "step"));
    chart_write(&page, &chart);
    emit(&page, "</div></details>\n");
    drawing->charts++;
    drawing->points += series->count;
    arena_free(&arena);
}

static size_t draw_all(const struct page *page, const struct findings *findings)
{
    struct history *history = findings->history;
    const size_t count = history->row_count * history->metric_count;
    bool *wanted = ARENA_NEW(page->arena, bool, count);
    for (const struct found_step *found = findings->steps;
         found < findings->steps + findings->step_count; found++)
        for (size_t m = 0; m < history->metric_count; m++)
            wanted[(size_t)(found->row - history->rows) * history->metric_count + m] |=
                history->metrics[m].metric == found->metric;
    struct drawing drawing = {findings, page->stream, findings->steps, 0, 0};
    const struct series_reader reader = {NULL, wanted, draw_series, &drawing};
    history_read(history, &reader);
    for (size_t i = 0; i < count; i++)
        wanted[i] = findings->chosen[i] && !wanted[i];
    history_read(history, &reader);
    return drawing.charts;
}

void findings_write_html(const struct findings *findings, FILE *stream)
{
    struct arena arena = {0};
    const struct page page = {&arena, stream};
    const struct history *history = findings->history;
    const char *title =
        arena_format(&arena, "%s in %zu series", counted(&arena, findings->count, "finding"),
                     findings->series_count);
    page_begin(&page, title);
    emit(&page, "<header><h1>%s</h1><p>%s in %s, the newest finding first.</p></header>\n", title,
         counted(&arena, history->commit_count, "commit"), escaped(&page, history->store.path));
    for (size_t i = findings->count; i--;)
        write_finding(&page, history, &findings->items[i]);
    page_filter(&page, NULL, 0);
    const size_t drawn = draw_all(&page, findings);
    if (drawn < findings->series_count)
        page_remark(
            &page,
            arena_format(&arena,
                         "Left out to keep the page quick: %zu more series. Choose them with -b.",
                         findings->series_count - drawn));
    page_end(&page);
    arena_free(&arena);
}

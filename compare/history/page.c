/* The page of a history: its findings, then its series over time. */
#include "compare/history/timeline.h"

#include "compare/report/html/cells.h"
#include "compare/report/words.h"
#include "results/text/units.h"

#include <string.h>

/* The build makes these from page.css and page.js. */
extern const unsigned char history_style[], history_script[];

/* These keep the page quick to open. Series with steps are drawn first. */
enum { MOST_POINTS = 200000, MOST_CHARTS = 2000, MOST_STEPS_OF_A_FINDING = 10 };
/* The rest are folded, so that the newest findings and the charts are both near the top. */
enum { OPEN_FINDINGS = 3, OPEN_CHARTS = 8 };

struct drawing {
    const struct findings *findings;
    FILE *stream;
    const struct found_step *step; /* the next one; series come in the order of the steps */
    size_t charts, points;
};

/* Markup for the commit's name, as a link where the repository's address is known. */
static const char *commit_link(const struct page *page, const struct history *history,
                               const struct stored_commit *commit)
{
    const char *url = history->graph.url;
    const char *label = escaped(page, commit_label(page->arena, commit));
    if (!url || strncmp(url, "http", strlen("http")) != 0 || !is_commit_hash(commit->name))
        return arena_format(page->arena, "<span class=\"commit\">%s</span>", label);
    return arena_format(page->arena, "<a class=\"commit\" href=\"%s/commit/%s\">%s</a>",
                        escaped(page, url), commit->name, label);
}

static void write_subject(const struct page *page, const struct stored_commit *commit)
{
    emit(page, "<time>%s</time> %s", escaped(page, commit_day(page->arena, commit)),
         escaped(page, commit->subject));
}

static void write_finding(const struct page *page, const struct history *history,
                          const struct finding *finding)
{
    struct arena *arena = page->arena;
    const struct stored_commit *commit = &history->commits[finding->commit];
    emit(page,
         "<section class=\"finding%s\" id=\"finding%zu\"><h3><b class=\"status %s\">%s</b> at "
         "%s</h3>\n<p>",
         finding->worse_count ? " worse" : "", finding->commit,
         finding->worse_count ? "slow" : "fast", finding_summary(arena, finding),
         commit_link(page, history, commit));
    write_subject(page, commit);
    emit(page, "</p>\n");
    for (size_t i = 0; i < finding->new_setup_count; i++)
        emit(page, "<p>Also new here: %s.</p>\n", escaped(page, finding->new_setup[i]));
    if (finding->explanation)
        emit(page, "<p>Why, in the first row: %s</p>\n", escaped(page, finding->explanation));
    cells_begin(page, "steps");
    text_heading(page, "Series");
    number_heading(page, "Change");
    number_heading(page, "Before");
    number_heading(page, "After");
    text_heading(page, "Interval");
    cells_body(page);
    for (size_t i = 0; i < finding->count && i < MOST_STEPS_OF_A_FINDING; i++) {
        const struct found_step *found = finding->steps[i];
        const struct step *step = &found->step;
        emit(page, "<tr><td class=\"text\"><a href=\"#series%jd\">%s %s</a></td>",
             (intmax_t)found->row->id, escaped(page, stored_title(arena, found->row)),
             escaped(page, found->row->label));
        number_cell(page, format_signed_percent(arena, step->change), step->change);
        number_cell(page, metric_format(arena, found->metric, step->before), step->before);
        number_cell(page, metric_format(arena, found->metric, step->after), step->after);
        text_cell(page, step_interval(arena, step));
        emit(page, "</tr>\n");
    }
    cells_end(page);
    if (finding->count > MOST_STEPS_OF_A_FINDING)
        page_rows_left_out(page, finding->count - MOST_STEPS_OF_A_FINDING);
    const char *command = bisect_command_for(arena, history, finding->steps[0]);
    if (command)
        emit(page,
             "<p class=\"remark\">The run before it was at %s. To find the commit between "
             "them:</p><pre>%s</pre>\n",
             commit_link(page, history, commit_of(history, finding->steps[0]->before)),
             escaped(page, command));
    emit(page, "</section>\n");
}

static void write_cause(const struct page *page, const struct findings *findings,
                        const struct found_step *found)
{
    const struct stored_commit *commit = commit_of(findings->history, found->after);
    const struct finding *finding = findings->items;
    while (&findings->history->commits[finding->commit] != commit)
        finding++;
    emit(page, "<li><a class=\"status %s\" href=\"#finding%zu\">%s</a> %s ",
         step_is_worse(found) ? "slow" : "fast", finding->commit,
         format_signed_percent(page->arena, found->step.change),
         commit_link(page, findings->history, commit));
    write_subject(page, commit);
    const char *cause = "";
    for (size_t i = 0; i < finding->new_setup_count; i++)
        cause = joined(page->arena, cause, "; ", finding->new_setup[i]);
    const char *explanation = explain_step(page->arena, findings->history, found);
    page_remark(page, joined(page->arena, cause, "; ", explanation ? explanation : ""));
    emit(page, "</li>\n");
}

static void draw_series(void *context, const struct stored_series *series)
{
    struct drawing *drawing = context;
    const struct findings *findings = drawing->findings;
    if (drawing->charts == MOST_CHARTS || drawing->points > MOST_POINTS)
        return;
    struct arena arena = {0};
    const struct page page = {&arena, drawing->stream};
    const struct found_step *steps = drawing->step;
    size_t step_count = 0;
    for (; drawing->step < findings->steps + findings->step_count &&
           drawing->step->row == series->row && drawing->step->metric == series->metric;
         drawing->step++)
        step_count++;
    emit(&page,
         "<details class=\"benchmark\" id=\"series%jd\"%s><summary><h2>%s %s</h2><span "
         "class=\"remark\">%s, %s</span></summary>\n",
         (intmax_t)series->row->id, drawing->charts < OPEN_CHARTS ? " open" : "",
         escaped(&page, stored_title(&arena, series->row)), escaped(&page, series->row->label),
         escaped(&page, joined(&arena, series->metric->name, " on ", series->row->gpu)),
         counted(&arena, step_count, "step"));
    timeline_write(&page, findings->history, series, steps, step_count);
    emit(&page, "<ul class=\"causes\">");
    for (size_t i = step_count; i--;)
        write_cause(&page, findings, &steps[i]);
    emit(&page, "</ul></details>\n");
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
    const struct series_reader reader = {wanted, draw_series, &drawing};
    history_read(history, &reader);
    for (size_t i = 0; i < count; i++)
        wanted[i] = findings->chosen[i] && !wanted[i];
    history_read(history, &reader);
    return drawing.charts;
}

static void write_runs(const struct page *page, const struct history *history)
{
    emit(page, "<template id=\"runs\">");
    for (size_t i = 0; i < history->run_count; i++) {
        const struct stored_commit *commit = &history->commits[history->runs[i].commit];
        emit(page, "<span>%s ", commit_link(page, history, commit));
        write_subject(page, commit);
        emit(page, "</span>\n");
    }
    emit(page, "</template>\n<script>\n%s</script>\n", (const char *)history_script);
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
    emit(&page, "<style>\n%s</style>\n<header><h1>%s</h1><p>%s in %s.</p></header>\n",
         (const char *)history_style, title, escaped(&page, findings_scope(&arena, history)),
         escaped(&page, history->store.path));
    for (size_t i = 0; i < findings->count; i++) {
        if (i == OPEN_FINDINGS)
            emit(&page, "<details><summary>%s</summary>\n",
                 counted(&arena, findings->count - i, "earlier finding"));
        write_finding(&page, history, &findings->items[findings->count - 1 - i]);
    }
    if (findings->count > OPEN_FINDINGS)
        emit(&page, "</details>\n");
    page_filter(&page, NULL, 0);
    const size_t drawn = draw_all(&page, findings);
    if (drawn < findings->series_count)
        page_remark(
            &page,
            arena_format(&arena,
                         "Left out to keep the page quick: %zu more series. Choose them with -b.",
                         findings->series_count - drawn));
    write_runs(&page, history);
    page_end(&page);
    arena_free(&arena);
}

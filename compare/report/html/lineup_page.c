/* The page of `warpmark report`. */
#include "compare/report/lineup/lineup.h"

#include "compare/report/html/cells.h"
#include "compare/report/html/curves.h"
#include "compare/report/html/standings.h"
#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

enum { OPEN_SECTIONS = 3 };
enum line_status { LINE_ERROR, LINE_SKIPPED, LINE_MEASURED, LINE_STATUSES };

static const char *const status_labels[LINE_STATUSES] = {"Error", "Skipped", "Measured"};

static enum line_status status_of(const struct contest *contest, const struct lineup_row *row)
{
    enum line_status status = LINE_MEASURED;
    for (size_t i = 0; i < contest->contender_count && status != LINE_ERROR; i++)
        if (row->cells[i].fault)
            status = row->cells[i].row->state == ROW_SKIPPED ? LINE_SKIPPED : LINE_ERROR;
    return status;
}

static void write_all_curves(const struct page *page, const struct contest *contest)
{
    const char **names = ARENA_NEW(page->arena, const char *, contest->contender_count);
    struct curves curves = {.metric = METRIC(GPU_TIME),
                            .roles = find_axis_roles(contest->rows[0].named, NULL),
                            .series_names = names,
                            .series_count = contest->contender_count};
    for (size_t i = 0; i < contest->contender_count; i++)
        names[i] = contest->contenders[i].label;
    for (const struct lineup_row *row = contest->rows; row < contest->rows + contest->row_count;
         row++)
        for (size_t i = 0; i < contest->contender_count; i++)
            if (row->cells[i].row)
                *ARENA_APPEND(page->arena, curves.points, curves.point_count) =
                    (struct curve_point){.series = i,
                                         .named = row->named,
                                         .row = row->cells[i].row,
                                         .device = contest->contenders[i].device,
                                         .value = row->cells[i].time,
                                         .noise = row_timing(row->cells[i].row)->noise};
    write_curves(page, &curves);
}

static void write_cell(const struct page *page, const struct lineup_cell *cell, bool fastest)
{
    struct arena *arena = page->arena;
    if (isnan(cell->time))
        emit(page, "<td>%s", cell->fault ? cell->fault : "");
    else
        emit(page, "<td%s data-order=\"%.9g\">%s", fastest ? " class=\"fastest\"" : "", cell->time,
             format_duration(arena, cell->time));
    const char *lines[] = {shares_label(arena, cell, true), cell_remarks(arena, cell)};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (*lines[i])
            emit(page, "<small>%s</small>", escaped(page, lines[i]));
    emit(page, "</td>");
}

static void write_table(const struct page *page, const struct contest *contest)
{
    struct axis_columns axes = {0};
    axis_columns_add(page->arena, &axes, contest->rows[0].named);
    emit(page, "<h3>Rows</h3>\n");
    page_remark(page, "Mean time, the fastest in bold; under it, the share of peak bandwidth / of "
                      "the measured ceiling, where known.");
    cells_begin(page, "rows");
    axis_headings(page, &axes);
    for (size_t i = 0; i < contest->contender_count; i++)
        number_heading(page, contest->contenders[i].label);
    cells_body(page);
    for (const struct lineup_row *row = contest->rows; row < contest->rows + contest->row_count;
         row++) {
        double best = NAN;
        for (size_t i = 0; contest->contender_count > 1 && i < contest->contender_count; i++)
            best = fmin(best, row->cells[i].time);
        emit(page, "<tr data-status=\"%s\">", status_labels[status_of(contest, row)]);
        axis_cells(page, &axes, row->named);
        for (size_t i = 0; i < contest->contender_count; i++)
            write_cell(page, &row->cells[i], row->cells[i].time == best);
        emit(page, "</tr>\n");
    }
    cells_end(page);
}

static void write_section(FILE *stream, const struct contest *contest, size_t number)
{
    struct arena scratch = {0};
    const struct page page = {&scratch, stream};
    emit(&page,
         "<details class=\"benchmark\" id=\"benchmark%zu\"%s><summary><h2>%s</h2>"
         "<span class=\"remark\">%s</span></summary>\n",
         number, number < OPEN_SECTIONS ? " open" : "", escaped(&page, contest->title),
         counted(&scratch, contest->contender_count, "implementation"));
    page_remark(&page, contest_conditions(&scratch, contest));
    emit(&page, "<div class=\"pictures\">\n");
    write_all_curves(&page, contest);
    emit(&page, "</div>\n");
    write_table(&page, contest);
    emit(&page, "</details>\n");
    arena_free(&scratch);
}

void lineup_write_html(const struct lineup *lineup, FILE *stream)
{
    struct arena arena = {0};
    const struct page page = {&arena, stream};
    struct status_count statuses[LINE_STATUSES] = {{status_labels[LINE_ERROR], "fail", 0},
                                                   {status_labels[LINE_SKIPPED], "absent", 0},
                                                   {status_labels[LINE_MEASURED], "same", 0}};
    struct name_set algorithms = {0};
    struct name_set sources = {0};
    size_t contenders = 0;
    for (size_t i = 0; i < lineup->contest_count; i++) {
        const struct contest *contest = &lineup->contests[i];
        name_set_add(&arena, &algorithms, contest->algorithm);
        contenders += contest->contender_count;
        for (size_t k = 0; k < contest->contender_count; k++)
            name_set_add(&arena, &sources, contest->contenders[k].source->label);
        for (size_t k = 0; k < contest->row_count; k++)
            statuses[status_of(contest, &contest->rows[k])].count++;
    }
    size_t errors = statuses[LINE_ERROR].count;
    const char *title = joined(&arena, counted(&arena, contenders, "implementation"), " of ",
                               counted(&arena, algorithms.count, "algorithm"));
    page_begin(&page, title);
    emit(&page, "<header%s><h1>%s</h1><p>From %s.</p>", errors ? " class=\"fail\"" : "", title,
         escaped(&page, name_set_list(&arena, &sources)));
    if (errors)
        emit(&page, "<p><b>Errors in %s.</b></p>", counted(&arena, errors, "row"));
    if (*lineup_unchecked(&arena, lineup))
        page_remark(&page, lineup_unchecked(&arena, lineup));
    emit(&page, "</header>\n");
    write_standings(&page, lineup);
    page_filter(&page, statuses, LINE_STATUSES);
    size_t room = PAGE_MOST_ROWS;
    size_t left_out = 0;
    for (size_t i = 0; i < lineup->contest_count; i++) {
        struct contest shown = lineup->contests[i];
        shown.row_count = shown.row_count < room ? shown.row_count : room;
        room -= shown.row_count;
        left_out += lineup->contests[i].row_count - shown.row_count;
        if (shown.row_count)
            write_section(stream, &shown, i);
    }
    page_rows_left_out(&page, left_out);
    page_end(&page);
    arena_free(&arena);
}

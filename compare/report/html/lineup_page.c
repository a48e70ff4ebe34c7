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

static enum line_status status_of(const struct lineup_table *table, const struct lineup_row *row)
{
    enum line_status status = LINE_MEASURED;
    for (size_t i = 0; i < table->implementation_count && status != LINE_ERROR; i++)
        if (row->cells[i].fault)
            status = row->cells[i].row->state == ROW_SKIPPED ? LINE_SKIPPED : LINE_ERROR;
    return status;
}

static void write_all_curves(const struct page *page, const struct lineup_table *table)
{
    const char **names = ARENA_NEW(page->arena, const char *, table->implementation_count);
    struct curves curves = {.metric = METRIC(GPU_TIME),
                            .roles = find_axis_roles(table->rows[0].named, NULL),
                            .series_names = names,
                            .series_count = table->implementation_count};
    for (size_t i = 0; i < table->implementation_count; i++)
        names[i] = table->implementations[i].label;
    for (const struct lineup_row *row = table->rows; row < table->rows + table->row_count; row++)
        for (size_t i = 0; i < table->implementation_count; i++)
            if (row->cells[i].row)
                *ARENA_APPEND(page->arena, curves.points, curves.point_count) =
                    (struct curve_point){.series = i,
                                         .named = row->named,
                                         .row = row->cells[i].row,
                                         .device = table->implementations[i].device,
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

static void write_table(const struct page *page, const struct lineup_table *table)
{
    struct axis_columns axes = {0};
    axis_columns_add(page->arena, &axes, table->rows[0].named);
    emit(page, "<h3>Rows</h3>\n");
    page_remark(page, "Mean time, the fastest in bold; under it, the share of peak bandwidth / of "
                      "the measured ceiling, where known.");
    cells_begin(page, "rows");
    axis_headings(page, &axes);
    for (size_t i = 0; i < table->implementation_count; i++)
        number_heading(page, table->implementations[i].label);
    cells_body(page);
    for (const struct lineup_row *row = table->rows; row < table->rows + table->row_count; row++) {
        double best = NAN;
        for (size_t i = 0; table->implementation_count > 1 && i < table->implementation_count; i++)
            best = fmin(best, row->cells[i].time);
        emit(page, "<tr data-status=\"%s\">", status_labels[status_of(table, row)]);
        axis_cells(page, &axes, row->named);
        for (size_t i = 0; i < table->implementation_count; i++)
            write_cell(page, &row->cells[i], row->cells[i].time == best);
        emit(page, "</tr>\n");
    }
    cells_end(page);
}

static void write_section(FILE *stream, const struct lineup_table *table, size_t number)
{
    struct arena scratch = {0};
    const struct page page = {&scratch, stream};
    emit(&page,
         "<details class=\"benchmark\" id=\"benchmark%zu\"%s><summary><h2>%s</h2>"
         "<span class=\"remark\">%s</span></summary>\n",
         number, number < OPEN_SECTIONS ? " open" : "", escaped(&page, table->title),
         counted(&scratch, table->implementation_count, "implementation"));
    page_remark(&page, table_conditions(&scratch, table));
    emit(&page, "<div class=\"pictures\">\n");
    write_all_curves(&page, table);
    emit(&page, "</div>\n");
    write_table(&page, table);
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
    size_t implementations = 0;
    for (size_t i = 0; i < lineup->table_count; i++) {
        const struct lineup_table *table = &lineup->tables[i];
        name_set_add(&arena, &algorithms, table->algorithm);
        implementations += table->implementation_count;
        for (size_t k = 0; k < table->implementation_count; k++)
            name_set_add(&arena, &sources, table->implementations[k].source->label);
        for (size_t k = 0; k < table->row_count; k++)
            statuses[status_of(table, &table->rows[k])].count++;
    }
    size_t errors = statuses[LINE_ERROR].count;
    const char *title = joined(&arena, counted(&arena, implementations, "implementation"), " of ",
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
    for (size_t i = 0; i < lineup->table_count; i++) {
        struct lineup_table shown = lineup->tables[i];
        shown.row_count = shown.row_count < room ? shown.row_count : room;
        room -= shown.row_count;
        left_out += lineup->tables[i].row_count - shown.row_count;
        if (shown.row_count)
            write_section(stream, &shown, i);
    }
    page_rows_left_out(&page, left_out);
    page_end(&page);
    arena_free(&arena);
}

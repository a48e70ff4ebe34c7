#include "compare/report/html/cells.h"

#include "results/support/selection.h"

#include <float.h>
#include <math.h>

void cells_begin(const struct page *page, const char *class_name)
{
    emit(page, "<div class=\"scroll\"><table class=\"sortable %s\"><thead><tr>", class_name);
}

void cells_body(const struct page *page)
{
    emit(page, "</tr></thead><tbody>\n");
}

void cells_end(const struct page *page)
{
    emit(page, "</tbody></table></div>\n");
}

void text_heading(const struct page *page, const char *title)
{
    emit(page, "<th class=\"text\"><button>%s</button></th>", escaped(page, title));
}

void number_heading(const struct page *page, const char *title)
{
    emit(page, "<th><button>%s</button></th>", escaped(page, title));
}

void text_cell(const struct page *page, const char *text)
{
    emit(page, "<td class=\"text\">%s</td>", escaped(page, text));
}

void number_cell(const struct page *page, const char *text, double order)
{
    if (isnan(order))
        emit(page, "<td>%s</td>", escaped(page, text));
    else
        emit(page, "<td data-order=\"%.12g\">%s</td>", fmin(fmax(order, -FLT_MAX), FLT_MAX),
             escaped(page, text));
}

void axis_columns_add(struct arena *arena, struct axis_columns *columns,
                      const struct result_row *row)
{
    for (size_t i = 0; i < row->axis_count; i++) {
        const char *name = row->axes[i].name;
        const char *bare = arena_text_n(arena, name, axis_name_length(name));
        if (name_set_add(arena, &columns->bare_names, bare) == columns->count)
            *ARENA_APPEND(arena, columns->titles, columns->count) = name;
    }
}

void axis_headings(const struct page *page, const struct axis_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        number_heading(page, columns->titles[i]);
}

void axis_cells(const struct page *page, const struct axis_columns *columns,
                const struct result_row *row)
{
    for (size_t i = 0; i < columns->count; i++) {
        const struct axis_value *value = row_axis(row, columns->titles[i]);
        double number = NAN;
        bool numeric = value && axis_value_number(value, &number);
        number_cell(page, value ? axis_value_label(page->arena, value) : "",
                    numeric ? number : NAN);
    }
}

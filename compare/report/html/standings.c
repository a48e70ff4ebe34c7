#include "compare/report/html/standings.h"

#include "compare/report/groups.h"
#include "compare/report/html/axis_roles.h"
#include "compare/report/html/cells.h"

#include <math.h>

static void write_share(const struct page *page, double share)
{
    if (!isfinite(share)) {
        number_cell(page, "", NAN);
        return;
    }
    emit(page,
         "<td data-order=\"%.6g\"><meter value=\"%.4f\"></meter><span "
         "class=\"share\">%.1f%%</span></td>",
         share, share, 100 * share);
}

/* The implementation's cells by type, weighted by the bytes that they move. */
static struct groups cells_by_type(struct arena *arena, const struct lineup_table *table,
                                   size_t column)
{
    const char *axis = find_axis_roles(table->rows[0].named, NULL).type;
    struct groups types = {.arena = arena};
    for (size_t i = 0; i < table->row_count; i++) {
        const struct lineup_cell *cell = &table->rows[i].cells[column];
        if (!isnan(cell->peak_share))
            groups_add(&types, label_on_axis(arena, table->rows[i].named, axis), cell,
                       cell->peak_share * cell->time);
    }
    return types;
}

static void write_standing(const struct page *page, const struct lineup_table *table, size_t number,
                           size_t column)
{
    struct groups types = cells_by_type(page->arena, table, column);
    double peak = 0;
    double ceiling = 0;
    if (!types.count)
        return;
    for (size_t i = 0; i < types.count; i++) {
        const struct lineup_cell *cell = types.items[i].heaviest;
        peak += cell->peak_share / (double)types.count;
        ceiling += cell->ceiling_share / (double)types.count;
    }
    emit(page, "<tr><td class=\"text name\"><a href=\"#benchmark%zu\">%s</a></td>", number,
         escaped(page, table->title));
    text_cell(page, table->implementations[column].label);
    write_share(page, peak);
    write_share(page, ceiling);
    emit(page, "</tr>\n");
}

static bool has_shares(const struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->table_count; i++) {
        const struct lineup_table *table = &lineup->tables[i];
        for (size_t k = 0; k < table->row_count; k++)
            for (size_t n = 0; n < table->implementation_count; n++)
                if (!isnan(table->rows[k].cells[n].peak_share))
                    return true;
    }
    return false;
}

void write_standings(const struct page *page, const struct lineup *lineup)
{
    if (!has_shares(lineup))
        return;
    emit(page, "<h2>Bandwidth at the largest size</h2>\n");
    cells_begin(page, "");
    text_heading(page, "Algorithm");
    text_heading(page, "Implementation");
    number_heading(page, "Share of peak");
    number_heading(page, "Share of measured ceiling");
    cells_body(page);
    for (size_t i = 0; i < lineup->table_count; i++)
        for (size_t k = 0; k < lineup->tables[i].implementation_count; k++)
            write_standing(page, &lineup->tables[i], i, k);
    cells_end(page);
    page_remark(page, "Means over the types, each at its row that moves the most bytes.");
}

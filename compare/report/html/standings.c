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

/* The contender's cells by type, weighted by the bytes that they move. */
static struct groups cells_by_type(struct arena *arena, const struct contest *contest,
                                   size_t column)
{
    const char *axis = find_axis_roles(contest->rows[0].named, NULL).type;
    struct groups types = {.arena = arena};
    for (size_t i = 0; i < contest->row_count; i++) {
        const struct lineup_cell *cell = &contest->rows[i].cells[column];
        if (!isnan(cell->peak_share))
            groups_add(&types, label_on_axis(arena, contest->rows[i].named, axis), cell,
                       cell->peak_share * cell->time);
    }
    return types;
}

static void write_standing(const struct page *page, const struct contest *contest, size_t number,
                           size_t column)
{
    struct groups types = cells_by_type(page->arena, contest, column);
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
         escaped(page, contest->title));
    text_cell(page, contest->contenders[column].label);
    write_share(page, peak);
    write_share(page, ceiling);
    emit(page, "</tr>\n");
}

static bool has_shares(const struct lineup *lineup)
{
    for (size_t i = 0; i < lineup->contest_count; i++) {
        const struct contest *contest = &lineup->contests[i];
        for (size_t k = 0; k < contest->row_count; k++)
            for (size_t n = 0; n < contest->contender_count; n++)
                if (!isnan(contest->rows[k].cells[n].peak_share))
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
    for (size_t i = 0; i < lineup->contest_count; i++)
        for (size_t k = 0; k < lineup->contests[i].contender_count; k++)
            write_standing(page, &lineup->contests[i], i, k);
    cells_end(page);
    page_remark(page, "Means over the types, each at its row that moves the most bytes.");
}

#include "compare/report/html/standings.h"

#include "compare/report/html/axis_roles.h"
#include "compare/report/html/cells.h"

#include <math.h>

struct mean {
    double sum, weight;
};

static void weigh(struct mean *mean, double value, double weight)
{
    if (isnan(value))
        return;
    mean->sum += value * weight;
    mean->weight += weight;
}

static double mean_of(struct mean mean)
{
    return mean.weight > 0 ? mean.sum / mean.weight : NAN;
}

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

static double largest_size(const struct contest *contest, size_t column, const char *axis)
{
    double largest = NAN;
    for (size_t i = 0; i < contest->row_count; i++)
        if (!isnan(contest->rows[i].cells[column].time))
            largest = fmax(largest, number_on_axis(contest->rows[i].named, axis));
    return largest;
}

/* Weighted by time, so that rows that exit early weigh as little as they last. */
static void write_standing(const struct page *page, const struct contest *contest, size_t number,
                           size_t column)
{
    const char *axis = find_axis_roles(contest->rows[0].named, NULL).size;
    double largest = largest_size(contest, column, axis);
    const char *size = "";
    struct mean peak = {0};
    struct mean ceiling = {0};
    for (const struct lineup_row *row = contest->rows; row < contest->rows + contest->row_count;
         row++) {
        const struct lineup_cell *cell = &row->cells[column];
        if (isnan(cell->time) || number_on_axis(row->named, axis) < largest)
            continue;
        size = label_on_axis(page->arena, row->named, axis);
        weigh(&peak, cell->peak_share, cell->time);
        weigh(&ceiling, cell->ceiling_share, cell->time);
    }
    emit(page, "<tr><td class=\"text name\"><a href=\"#benchmark%zu\">%s</a></td>", number,
         escaped(page, contest->title));
    text_cell(page, contest->contenders[column].label);
    number_cell(page, size, largest);
    write_share(page, mean_of(peak));
    write_share(page, mean_of(ceiling));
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
    number_heading(page, "Size");
    number_heading(page, "Share of peak");
    number_heading(page, "Share of measured ceiling");
    cells_body(page);
    for (size_t i = 0; i < lineup->contest_count; i++)
        for (size_t k = 0; k < lineup->contests[i].contender_count; k++)
            write_standing(page, &lineup->contests[i], i, k);
    cells_end(page);
    page_remark(page, "Means over the rows of that size, weighted by their times.");
}

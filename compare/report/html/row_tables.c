/* Compared rows as tables. */
#include "compare/report/html/sections.h"

#include "compare/report/html/cells.h"
#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

/* The columns that not every table has. */
struct extras {
    bool noise, interval, bandwidth, kernels, remarks;
};

const char *verdict_class(enum verdict verdict)
{
    static const char *const names[] = {"same", "fast", "slow", "unknown", "fail"};
    return verdict_has_status(verdict) ? names[verdict] : "absent";
}

const char *status_badge(const struct page *page, const struct compare_options *options,
                         enum verdict verdict)
{
    return arena_format(page->arena, "<b class=\"status %s\">%s</b>", verdict_class(verdict),
                        verdict_word(options, verdict));
}

const char *count_badges(const struct page *page, const struct compare_options *options,
                         const struct compared_table *table)
{
    size_t counts[VERDICT_KINDS] = {0};
    const char *markup = "";
    for (size_t i = 0; i < table->row_count; i++)
        counts[table->rows[i].verdict]++;
    for (const enum verdict *verdict = worst_verdicts; verdict < worst_verdicts + VERDICT_KINDS;
         verdict++)
        if (counts[*verdict])
            markup = arena_format(page->arena, "%s<b class=\"status %s\">%zu %s</b> ", markup,
                                  verdict_class(*verdict), counts[*verdict],
                                  verdict_word(options, *verdict));
    return markup;
}

const char *section_link(const struct page *page, const struct comparison *comparison,
                         const struct compared_table *table, const char *text)
{
    return arena_format(page->arena, "<a href=\"#benchmark%td\">%s</a>", table - comparison->tables,
                        escaped(page, text));
}

static const char *warnings_of(struct arena *arena, const char *side, const struct result_row *row)
{
    const char *text = row ? row_warnings(arena, row) : "";
    return *text ? joined(arena, side, ": ", text) : "";
}

static const char *remarks_of(struct arena *arena, const struct compared_row *row)
{
    const char *warnings = joined(arena, warnings_of(arena, "Ref", row->ref.row), "; ",
                                  warnings_of(arena, "Cmp", row->cmp.row));
    return joined(arena, row->reason ? row->reason : "", "; ", warnings);
}

static struct extras extras_of(struct arena *arena, struct row_list rows)
{
    struct extras extras = {0};
    for (size_t i = 0; i < rows.count; i++) {
        extras.interval = extras.interval || rows.rows[i]->table->paired;
        extras.kernels = extras.kernels || runs_other_kernels(rows.rows[i]);
        extras.remarks = extras.remarks || *remarks_of(arena, rows.rows[i]);
    }
    return extras;
}

static void write_headings(const struct page *page, const struct metric *metric,
                           struct extras extras)
{
    static const char *const sides[] = {"Ref", "Cmp"};
    number_heading(page, "%Diff");
    if (extras.interval)
        number_heading(page, "Interval");
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        number_heading(page, joined(page->arena, sides[i], " ", metric_title(metric)));
        if (extras.noise)
            number_heading(page, joined(page->arena, sides[i], " ", "Noise"));
        if (extras.bandwidth) {
            number_heading(page, joined(page->arena, sides[i], " ", "BW"));
            number_heading(page, joined(page->arena, sides[i], " ", "BWUtil"));
        }
    }
    if (extras.kernels)
        text_heading(page, "Kernels");
    if (extras.remarks)
        text_heading(page, "Remarks");
    cells_body(page);
}

static void write_side(const struct page *page, const struct metric *metric, struct extras extras,
                       const struct compared_side *side)
{
    number_cell(page, metric_format(page->arena, metric, side->value), side->value);
    if (extras.noise)
        number_cell(page, format_percent(page->arena, side->noise), side->noise);
    if (extras.bandwidth) {
        double rate = isnan(side->value) ? NAN : row_value(side->row, METRIC(BYTE_RATE));
        double share = isnan(side->value) ? NAN : row_value(side->row, METRIC(UTILIZATION));
        number_cell(page, format_rate(page->arena, rate, "B/s"), rate);
        number_cell(page, format_percent(page->arena, share), share);
    }
}

static void begin_row(const struct page *page, const struct compare_options *options,
                      const struct compared_row *row)
{
    int order = 0;
    while (worst_verdicts[order] != row->verdict)
        order++;
    emit(page, "<tr data-status=\"%s\"><td class=\"text\" data-order=\"%d\">%s</td>",
         verdict_word(options, row->verdict), order, status_badge(page, options, row->verdict));
}

static void end_row(const struct page *page, const struct metric *metric, struct extras extras,
                    const struct compared_row *row)
{
    number_cell(page, change_label(page->arena, metric, row->diff), row->diff);
    if (extras.interval)
        number_cell(page, interval_label(page->arena, row), row->low);
    write_side(page, metric, extras, &row->ref);
    write_side(page, metric, extras, &row->cmp);
    if (extras.kernels)
        text_cell(page, kernels_label(row->kernels) ? kernels_label(row->kernels) : "");
    if (extras.remarks)
        text_cell(page, remarks_of(page->arena, row));
    emit(page, "</tr>\n");
}

void write_row_table(const struct page *page, const struct section *section)
{
    const struct compare_options *options = section->options;
    struct row_list rows = section->worst_first;
    struct extras extras = extras_of(page->arena, rows);
    struct axis_columns axes = {0};
    extras.noise = metric_is_time(section->table->metric);
    extras.bandwidth = options->bandwidth_columns;
    for (size_t i = 0; i < rows.count; i++)
        axis_columns_add(page->arena, &axes, rows.rows[i]->named);
    emit(page, "<h3>Rows, worst first</h3>\n");
    cells_begin(page, "rows");
    text_heading(page, "Status");
    axis_headings(page, &axes);
    write_headings(page, section->table->metric, extras);
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.rows[i]->hidden)
            continue;
        begin_row(page, options, rows.rows[i]);
        axis_cells(page, &axes, rows.rows[i]->named);
        end_row(page, section->table->metric, extras, rows.rows[i]);
    }
    cells_end(page);
}

void write_highlight_table(const struct page *page, const struct comparison *comparison,
                           struct row_list rows)
{
    const struct compare_options *options = comparison->options;
    struct extras extras = extras_of(page->arena, rows);
    cells_begin(page, "highlights");
    text_heading(page, "Status");
    text_heading(page, "Row");
    write_headings(page,
                   comparison->metric_count > 1 ? &(struct metric){.title = "Value"}
                                                : comparison->metrics[0],
                   extras);
    for (size_t i = 0; i < rows.count; i++) {
        const struct compared_row *row = rows.rows[i];
        const char *label = comparison->table_count == 1 && row->named->axis_count
                                ? row_label(page->arena, row->named)
                                : compared_row_label(page->arena, row);
        begin_row(page, options, row);
        emit(page, "<td class=\"text name\">%s</td>",
             section_link(page, comparison, row->table, label));
        end_row(page, row->table->metric, extras, row);
    }
    cells_end(page);
}

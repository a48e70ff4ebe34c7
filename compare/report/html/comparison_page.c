#include "compare/report/report.h"

#include "compare/report/html/curves.h"
#include "compare/report/html/sections.h"

/* The sections that start unfolded, that have pictures, and that are there at all. */
enum { OPEN_SECTIONS = 2, PICTURED_SECTIONS = 24, MOST_SECTIONS = 400 };

/* Rows go by their rank in the whole comparison, but each section keeps a few. */
static struct row_list rows_to_show(const struct ranked_table *ranked,
                                    const struct ranking *ranking)
{
    enum { LEAST_ROWS = 3 };
    struct row_list rows = ranked->worst_first;
    if (ranking->worst_first.count <= PAGE_MOST_ROWS)
        return rows;
    const struct compared_row *last = ranking->worst_first.rows[PAGE_MOST_ROWS - 1];
    while (rows.count > LEAST_ROWS && order_worst_first(&rows.rows[rows.count - 1], &last) > 0)
        rows.count--;
    return rows;
}

static void write_both_curves(const struct page *page, const struct section *section)
{
    static const char *const names[] = {"Ref", "Cmp"};
    const struct compared_table *table = section->table;
    struct curves curves = {.metric = section->table->metric,
                            .roles = section->roles,
                            .series_names = names,
                            .series_count = COUNT_OF(names)};
    for (const struct compared_row *row = table->rows; row < table->rows + table->row_count;
         row++) {
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const struct compared_side *side = i ? &row->cmp : &row->ref;
            *ARENA_APPEND(page->arena, curves.points, curves.point_count) =
                (struct curve_point){.series = i,
                                     .named = row->named,
                                     .row = side->row,
                                     .device = i ? table->cmp_device : table->ref_device,
                                     .value = side->value,
                                     .noise = side->noise,
                                     .weight = row_severity(row)};
        }
    }
    write_curves(page, &curves);
}

static void write_section(FILE *stream, const struct comparison *comparison,
                          const struct ranking *ranking, size_t place)
{
    const struct ranked_table *ranked = &ranking->tables[place];
    const bool open = place < OPEN_SECTIONS;
    struct arena scratch = {0};
    const struct page page = {&scratch, stream};
    const struct compare_options *options = comparison->options;
    const struct compared_table *table = ranked->table;
    const struct section section = {options, table, ranked->worst_first,
                                    find_axis_roles(table->rows[0].named, options->crossover_axis)};
    emit(&page,
         "<details class=\"benchmark\" id=\"benchmark%td\"%s><summary><h2>%s</h2> %s"
         "<span class=\"remark\">%s</span></summary>\n",
         table - comparison->tables, open ? " open" : "",
         escaped(&page, compared_table_label(&scratch, table)), count_badges(&page, options, table),
         escaped(&page, table->device_title));
    if (place < PICTURED_SECTIONS) {
        emit(&page, "<div class=\"pictures\">\n");
        write_heat_maps(&page, &section);
        write_both_curves(&page, &section);
        write_crossover_plots(&page, &section);
        write_histograms(&page, &section);
        emit(&page, "</div>\n");
    }
    struct section shown = section;
    shown.worst_first = rows_to_show(ranked, ranking);
    write_row_table(&page, &shown);
    page_rows_left_out(&page, table->row_count - shown.worst_first.count);
    emit(&page, "</details>\n");
    arena_free(&scratch);
}

void comparison_write_html(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    const struct page page = {&arena, stream};
    struct outline outline = outline_comparison(&arena, comparison);
    struct status_count statuses[VERDICT_KINDS];
    for (size_t i = 0; i < VERDICT_KINDS; i++) {
        enum verdict verdict = worst_verdicts[i];
        statuses[i] = (struct status_count){verdict_word(comparison->options, verdict),
                                            verdict_class(verdict), comparison->counts[verdict]};
    }
    page_begin(&page, outline.headline);
    write_overview(&page, comparison, &outline);
    page_filter(&page, statuses, VERDICT_KINDS);
    if (outline.ranking.worst_first.count > PAGE_MOST_ROWS ||
        outline.ranking.table_count > PICTURED_SECTIONS)
        page_remark(&page, arena_format(&arena,
                                        "To stay quick, this page leaves out all but the worst %d "
                                        "rows, the pictures of all but "
                                        "the worst %d benchmarks, and any benchmark after the "
                                        "worst %d. The other formats have every row.",
                                        PAGE_MOST_ROWS, PICTURED_SECTIONS, MOST_SECTIONS));
    for (size_t i = 0; i < outline.ranking.table_count && i < MOST_SECTIONS; i++)
        write_section(stream, comparison, &outline.ranking, i);
    page_end(&page);
    arena_free(&arena);
}

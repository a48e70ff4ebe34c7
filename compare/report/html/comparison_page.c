#include "compare/report/report.h"

#include "compare/report/html/curves.h"
#include "compare/report/html/sections.h"

/* The sections that start unfolded. */
enum { OPEN_SECTIONS = 2 };

static void write_both_curves(const struct page *page, const struct section *section)
{
    static const char *const names[] = {"Ref", "Cmp"};
    const struct compared_table *table = section->table;
    struct curves curves = {.metric = section->options->metric,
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
                          const struct ranked_table *ranked, bool open)
{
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
    emit(&page, "<div class=\"pictures\">\n");
    write_heat_maps(&page, &section);
    write_both_curves(&page, &section);
    write_crossover_plots(&page, &section);
    write_histograms(&page, &section);
    emit(&page, "</div>\n");
    write_row_table(&page, &section);
    emit(&page, "</details>\n");
    arena_free(&scratch);
}

void comparison_write_html(const struct comparison *comparison, FILE *stream)
{
    struct arena arena = {0};
    const struct page page = {&arena, stream};
    struct digest digest = digest_comparison(&arena, comparison);
    struct status_count statuses[VERDICT_KINDS];
    for (size_t i = 0; i < VERDICT_KINDS; i++) {
        enum verdict verdict = worst_verdicts[i];
        statuses[i] = (struct status_count){verdict_label(comparison->options, verdict),
                                            verdict_class(verdict), comparison->counts[verdict]};
    }
    page_begin(&page, digest.headline);
    write_overview(&page, comparison, &digest);
    page_filter(&page, statuses, VERDICT_KINDS);
    for (size_t i = 0; i < digest.ranking.table_count; i++)
        write_section(stream, comparison, &digest.ranking.tables[i], i < OPEN_SECTIONS);
    page_end(&page);
    arena_free(&arena);
}

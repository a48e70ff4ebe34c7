/* The top of a comparison's page: what the summary says, and every benchmark at a glance. */
#include "compare/report/html/sections.h"

#include "compare/advice.h"
#include "compare/report/html/cells.h"

#include <string.h>

static void write_verdict(const struct page *page, const struct comparison *comparison,
                          const struct outline *outline)
{
    const struct compared_row *lead = outline->lead;
    emit(page, "<header class=\"%s\"><h1>%s</h1>\n", verdict_class(outline->verdict),
         escaped(page, outline->headline));
    if (lead)
        emit(page, "<p class=\"lead\">%s: %s, <b>%s</b></p>\n", outline->lead_title,
             section_link(page, comparison, lead->table, compared_row_label(page->arena, lead)),
             escaped(page, outline->lead_change));
    emit(page, "<p>%s</p>\n", escaped(page, outline->totals));
    for (size_t i = 0; i < FACT_KINDS; i++)
        if (*outline->facts.texts[i])
            emit(page, "<p>%s</p>\n", escaped(page, outline->facts.texts[i]));
    if (comparison->note_count)
        emit(page, "<ul>\n");
    for (size_t i = 0; i < comparison->note_count; i++)
        emit(page, "<li>%s</li>\n", escaped(page, comparison->notes[i]));
    emit(page, "%s</header>\n", comparison->note_count ? "</ul>" : "");
}

enum { FACTS = 8 };

static void collect_facts(struct arena *arena, const struct result *result,
                          const struct result_benchmark *benchmark,
                          const struct result_device *device, struct name_set *sets)
{
    if (!benchmark)
        return;
    const struct result_build *build = &benchmark->build;
    const char *facts[FACTS] = {result->source,
                                result->date,
                                device ? device->name : result->cpu,
                                result->commit ? result->commit : build->commit,
                                build->compiler,
                                build->cccl,
                                result->driver,
                                result->cache_mode};
    for (size_t i = 0; i < FACTS; i++)
        if (facts[i] && *facts[i])
            name_set_add(arena, &sets[i], facts[i]);
}

static void write_environments(const struct page *page, const struct comparison *comparison)
{
    static const char *const titles[FACTS] = {"Source",   "Date", "Device", "Commit",
                                              "Compiler", "CCCL", "Driver", "Cache mode"};
    struct name_set sides[2][FACTS] = {0};
    for (size_t i = 0; i < comparison->table_count; i++) {
        const struct compared_table *table = &comparison->tables[i];
        collect_facts(page->arena, table->files->ref, table->ref, table->ref_device, sides[0]);
        collect_facts(page->arena, table->files->cmp, table->cmp, table->cmp_device, sides[1]);
    }
    emit(page, "<details><summary>Environments</summary><table><tr><td></td>"
               "<th class=\"text\">Ref</th><th class=\"text\">Cmp</th></tr>\n");
    for (size_t i = 0; i < FACTS; i++) {
        if (!sides[0][i].count && !sides[1][i].count)
            continue;
        emit(page, "<tr><th class=\"text\">%s</th>", titles[i]);
        for (size_t side = 0; side < 2; side++)
            text_cell(page,
                      sides[side][i].count ? name_set_list(page->arena, &sides[side][i]) : "");
        emit(page, "</tr>\n");
    }
    emit(page, "</table></details>\n");
}

static void write_highlights(const struct page *page, const struct comparison *comparison,
                             const struct outline *outline)
{
    bool any = false;
    for (size_t i = 0; i < HIGHLIGHTS; i++) {
        const struct highlight *highlight = &outline->highlights[i];
        if (!highlight->shown.count)
            continue;
        if (!any)
            tabs_begin(page);
        any = true;
        pane_begin(page, highlight->title, false);
        write_highlight_table(page, comparison, highlight->shown);
        page_remark(page, highlight->left_out);
        pane_end(page);
    }
    if (any)
        tabs_end(page);
}

static void write_policy_lines(const struct page *page, const struct name_set *lines)
{
    if (!lines->count)
        return;
    emit(page, "<h2>Missing rows</h2><p>%s</p><pre>", POLICY_LINES_PURPOSE);
    for (size_t i = 0; i < lines->count; i++)
        emit(page, "%s\n", escaped(page, lines->names[i]));
    emit(page, "</pre>\n");
}

static void write_commands(const struct page *page, struct rerun rerun)
{
    if (!rerun.commands)
        return;
    emit(page, "<p>%s</p><pre>", escaped(page, rerun.purpose));
    char *rest = arena_text(page->arena, rerun.commands);
    while (rest)
        emit(page, "%s\n", escaped(page, strsep(&rest, "\n")));
    emit(page, "</pre>");
}

void write_overview(const struct page *page, const struct comparison *comparison,
                    const struct outline *outline)
{
    write_verdict(page, comparison, outline);
    if (outline->ranking.worst_first.count > 1) {
        emit(page, "<h2>Benchmarks, worst first</h2>\n");
        write_strips(page, comparison, &outline->ranking);
        write_highlights(page, comparison, outline);
    }
    write_causes(page, outline);
    write_policy_lines(page, &comparison->policy_lines);
    write_environments(page, comparison);
    if (!outline->rerun.commands)
        return;
    emit(page, "<details%s><summary>Rerun</summary>", comparison->open_count ? " open" : "");
    write_commands(page, outline->rerun);
    write_commands(page, outline->rerun_open);
    emit(page, "</details>\n");
}

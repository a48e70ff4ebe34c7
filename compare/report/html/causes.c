/* Each cause, with what the call does on both sides as bars. */
#include "compare/report/html/sections.h"

#include "results/text/units.h"

#include <math.h>

enum { MOST_BARS = 12 };

static void write_bar(const struct page *page, const char *side, const struct work_item *item,
                      double longest)
{
    emit(page,
         "<div class=\"bar\"><span>%s</span><i class=\"%s\" style=\"width:%.1f%%\"></i> %s</div>",
         side, side, item ? 60 * item->seconds / longest : 0,
         item ? format_duration(page->arena, item->seconds) : "none");
}

static void write_work(const struct page *page, const struct explanation *why)
{
    const struct work_pair *end =
        why->pairs + (why->pair_count < MOST_BARS ? why->pair_count : MOST_BARS);
    double longest = 1e-9;
    for (const struct work_pair *pair = why->pairs; pair < end; pair++)
        longest = fmax(
            longest, fmax(pair->ref ? pair->ref->seconds : 0, pair->cmp ? pair->cmp->seconds : 0));
    emit(page, "<table class=\"work\">\n");
    for (const struct work_pair *pair = why->pairs; pair < end; pair++) {
        const struct work_item *item = pair->cmp ? pair->cmp : pair->ref;
        if (!item || item->kind == WORK_WAIT)
            continue;
        emit(page, "<tr><th class=\"text\">%s</th><td class=\"text\">",
             escaped(page, work_label(page->arena, item)));
        write_bar(page, "Ref", pair->ref, longest);
        write_bar(page, "Cmp", pair->cmp, longest);
        emit(page, "</td></tr>\n");
    }
    emit(page, "</table>\n");
}

void write_causes(const struct page *page, const struct outline *outline)
{
    if (outline->causes.count)
        emit(page, "<h2>What changed</h2>\n");
    for (const struct cause *cause = outline->causes.items;
         cause < outline->causes.items + outline->causes.count; cause++) {
        const struct compared_row *row = cause->rows[0];
        const char *command = profile_command(page->arena, row);
        emit(page, "<div class=\"cause\"><p><b>%s, %s:</b> %s.</p>\n",
             escaped(page, compared_row_label(page->arena, row)),
             format_signed_percent(page->arena, row->diff), escaped(page, row->why->text));
        write_work(page, row->why);
        page_remark(page, cause_other_rows(page->arena, cause, true));
        if (command)
            emit(page, "<details><summary>Nsight Compute</summary><pre>%s</pre></details>\n",
                 escaped(page, command));
        emit(page, "</div>\n");
    }
    page_remark(page, outline->causes_left_out);
}

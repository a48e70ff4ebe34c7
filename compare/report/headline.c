/* The first line of a report, and the row that it names. */
#include "compare/report/outline.h"

#include "compare/report/words.h"

/* The category of row that the headline counts, or CATEGORY_COUNT if no row is suspect. */
static enum category headline_category(const struct comparison *comparison)
{
    if (comparison->counts[VERDICT_FAIL])
        return CATEGORY_FAIL;
    if (comparison->open_count)
        return CATEGORY_OPEN;
    if (comparison->excused_count)
        return CATEGORY_EXCUSED;
    if (comparison->counts[VERDICT_SLOW])
        return CATEGORY_SLOW;
    return comparison->counts[VERDICT_UNKNOWN] ? CATEGORY_UNDECIDED : CATEGORY_COUNT;
}

/* The headline names one of the rows that it counts. A row that is gone leads only if no other one
 * fails, as the headline says how many are gone. */
static void pick_lead(const struct comparison *comparison, struct outline *outline)
{
    const enum category wanted = headline_category(comparison);
    const struct row_list *gains = &outline->highlights[HIGHLIGHT_GAINS].shown;
    const struct compared_row *gone = NULL;
    outline->lead_title = "Worst";
    if (outline->verdict == VERDICT_FAST && gains->count) {
        outline->lead_title = "Best";
        outline->lead = gains->rows[0];
    }
    if (wanted == CATEGORY_COUNT || wanted == CATEGORY_UNDECIDED)
        return;
    for (size_t i = 0; i < outline->ranking.worst_first.count && !outline->lead; i++) {
        const struct compared_row *row = outline->ranking.worst_first.rows[i];
        if ((category_of(row) == wanted && (row->loss > 0 || row->open)) || row_is_broken(row))
            outline->lead = row;
        else if (category_of(row) == CATEGORY_FAULT && !gone)
            gone = row;
    }
    outline->lead = outline->lead ? outline->lead : gone;
}

/* "1 row", "all 5 rows" or "2 of 5 rows" */
static const char *share_of_rows(struct arena *arena, size_t count, size_t judged,
                                 bool others_exist)
{
    const char *rows = counted(arena, judged, "row");
    if (count < judged)
        return arena_format(arena, "%zu of %s", count, rows);
    return count > 1 && !others_exist ? joined(arena, "all", " ", rows) : rows;
}

/* The rows that pass without a comparison, by the first metric. Unchanged code needs none. */
static size_t count_uncompared(const struct comparison *comparison)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->table_count; i += comparison->metric_count) {
        for (size_t k = 0; k < comparison->tables[i].row_count; k++) {
            const enum verdict verdict = comparison->tables[i].rows[k].verdict;
            count += !verdict_has_status(verdict) && verdict != VERDICT_UNCHANGED;
        }
    }
    return count;
}

static const char *opening(struct arena *arena, const struct comparison *comparison,
                           size_t uncompared)
{
    static const char *const openings[] = {[CATEGORY_FAIL] = "FAIL",
                                           [CATEGORY_OPEN] = "No FAIL, but undecided",
                                           [CATEGORY_EXCUSED] = "No FAIL, but over budget",
                                           [CATEGORY_SLOW] = "No FAIL, but SLOW",
                                           [CATEGORY_UNDECIDED] = "No FAIL, but undecided"};
    const enum category category = headline_category(comparison);
    if (category == CATEGORY_OPEN && undecided_rows_block(comparison))
        return "Not passed: undecided";
    if (category != CATEGORY_COUNT)
        return openings[category];
    if (comparison->counts[VERDICT_FAST])
        return uncompared ? "FAST" : "No regression, and FAST";
    if (uncompared)
        return verdict_label(comparison->options, VERDICT_SAME);
    const struct resolutions resolutions = find_resolutions(comparison);
    return resolutions.follow_budgets
               ? arena_format(arena, "No change beyond %s", short_percent(arena, resolutions.most))
               : "No change";
}

static void word_headline(struct arena *arena, const struct comparison *comparison,
                          struct outline *outline)
{
    const enum category category = headline_category(comparison);
    size_t judged = 0;
    for (size_t i = VERDICT_KINDS; i--;) {
        enum verdict verdict = worst_verdicts[i];
        if (!verdict_has_status(verdict) || !comparison->counts[verdict])
            continue;
        judged += comparison->counts[verdict];
        outline->verdict = verdict;
    }
    if (category == CATEGORY_OPEN)
        outline->verdict = VERDICT_UNKNOWN;
    size_t lost = 0;
    for (size_t i = 0; i < outline->ranking.worst_first.count; i++) {
        const struct compared_row *row = outline->ranking.worst_first.rows[i];
        lost += category_of(row) == CATEGORY_FAULT && !row_is_broken(row);
    }
    const size_t uncompared = count_uncompared(comparison);
    const size_t count = category == CATEGORY_OPEN      ? comparison->open_count
                         : category == CATEGORY_EXCUSED ? comparison->excused_count
                                                        : comparison->counts[outline->verdict];
    const char *text = arena_format(arena, "%s in %s", opening(arena, comparison, uncompared),
                                    share_of_rows(arena, count, judged, uncompared));
    if (!judged)
        text =
            uncompared ? "Nothing was compared" : "The code is unchanged, so nothing was measured";
    if (lost)
        text = arena_format(arena, "%s (%zu missing or skipped)", text, lost);
    if (category == CATEGORY_FAIL && comparison->open_count)
        text = arena_format(arena, "%s, and undecided in %zu", text, comparison->open_count);
    if (judged && uncompared && category != CATEGORY_FAIL)
        text = arena_format(arena, "%s; %s not compared", text,
                            uncompared == 1 ? "1 more was"
                                            : arena_format(arena, "%zu more were", uncompared));
    outline->headline = text;
}

void add_headline(struct arena *arena, const struct comparison *comparison, struct outline *outline)
{
    word_headline(arena, comparison, outline);
    pick_lead(comparison, outline);
    if (outline->lead)
        outline->lead_change =
            isnan(outline->lead->diff)
                ? outline->lead->reason
                : change_label(arena, outline->lead->table->metric, outline->lead->diff);
}

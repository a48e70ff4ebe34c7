#include "compare/report/digest.h"

#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

/* Each sort of row has places of its own, so that a flood of one cannot hide another. */
enum sort { SORT_FAULT, SORT_FAIL, SORT_SLOW, SORT_UNDECIDED, SORT_EXCUSED, SORTS };
static const size_t places[SORTS] = {5, 10, 10, 5, 10};
enum { GAIN_PLACES = 5, CAUSE_PLACES = 6 };

const char *change_label(struct arena *arena, const struct metric *metric, double diff)
{
    const char *percent = format_signed_percent(arena, diff);
    double factor = diff > 0 ? 1 + diff : 1 / (1 + diff);
    if (!isfinite(factor) || factor < 2)
        return percent;
    return arena_format(arena, "%s (%.1fx %s)", percent, factor, change_word(metric, diff > 0));
}

static enum sort sort_of(const struct compared_row *row)
{
    if (row->verdict == VERDICT_FAIL)
        return isnan(row->diff) ? SORT_FAULT : SORT_FAIL;
    if (row->excused)
        return SORT_EXCUSED;
    if (row->hidden)
        return SORTS;
    if (row->verdict == VERDICT_SLOW)
        return SORT_SLOW;
    return row->verdict == VERDICT_UNKNOWN ? SORT_UNDECIDED : SORTS;
}

static void show(struct arena *arena, struct row_list *list, const struct compared_row *row)
{
    *ARENA_APPEND(arena, list->rows, list->count) = row;
}

static size_t excess(const size_t *seen, enum sort sort)
{
    return seen[sort] > places[sort] ? seen[sort] - places[sort] : 0;
}

static const char *more_rows(struct arena *arena, size_t count, const char *status)
{
    return count ? counted(arena, count, arena_format(arena, "more %s row", status)) : "";
}

static const char *not_listed(struct arena *arena, const char *rows)
{
    return *rows ? arena_format(arena, "Not listed here: %s.", rows) : NULL;
}

static void pick_suspects(struct arena *arena, const struct compare_options *options,
                          struct digest *digest)
{
    struct highlight *worst = &digest->highlights[HIGHLIGHT_WORST];
    struct highlight *undecided = &digest->highlights[HIGHLIGHT_UNDECIDED];
    struct highlight *excused = &digest->highlights[HIGHLIGHT_EXCUSED];
    struct row_list suspects = {0};
    size_t seen[SORTS] = {0};
    for (size_t i = 0; i < digest->ranking.worst_first.count; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        enum sort sort = sort_of(row);
        if (sort == SORTS)
            continue;
        if (seen[sort]++ < places[sort])
            show(arena,
                 &(sort == SORT_UNDECIDED ? undecided
                   : sort == SORT_EXCUSED ? excused
                                          : worst)
                      ->shown,
                 row);
        if (row->cmp.row)
            show(arena, &suspects, row);
    }
    const char *fails =
        more_rows(arena, excess(seen, SORT_FAULT) + excess(seen, SORT_FAIL), "FAIL");
    worst->left_out = not_listed(
        arena, joined(arena, fails, " and ", more_rows(arena, excess(seen, SORT_SLOW), "SLOW")));
    undecided->left_out = not_listed(arena, more_rows(arena, excess(seen, SORT_UNDECIDED), "????"));
    excused->left_out = not_listed(arena, more_rows(arena, excess(seen, SORT_EXCUSED), "such"));
    digest->rerun = rerun_rows(arena, options, suspects);
}

static void pick_gains(struct arena *arena, struct digest *digest)
{
    struct highlight *gains = &digest->highlights[HIGHLIGHT_GAINS];
    size_t unlisted = 0;
    for (size_t i = digest->ranking.worst_first.count; i--;) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        if (row->trend != VERDICT_FAST || row->hidden)
            continue;
        if (gains->shown.count < GAIN_PLACES)
            show(arena, &gains->shown, row);
        else
            unlisted++;
    }
    gains->left_out = not_listed(arena, unlisted ? counted(arena, unlisted, "smaller gain") : "");
}

/* A row that is gone leads only if none is broken or slower; the headline counts those. */
static void pick_lead(struct digest *digest)
{
    const struct row_list *worst = &digest->highlights[HIGHLIGHT_WORST].shown;
    const struct row_list *gains = &digest->highlights[HIGHLIGHT_GAINS].shown;
    digest->lead_title = "Worst";
    for (size_t i = 0; i < worst->count && !digest->lead; i++)
        if (worst->rows[i]->loss > 0 || row_is_broken(worst->rows[i]))
            digest->lead = worst->rows[i];
    if (!digest->lead && worst->count && isnan(worst->rows[0]->diff))
        digest->lead = worst->rows[0];
    if (digest->verdict == VERDICT_FAST && gains->count) {
        digest->lead_title = "Best";
        digest->lead = gains->rows[0];
    }
}

static void write_headline(struct arena *arena, const struct comparison *comparison,
                           struct digest *digest)
{
    static const char *const openings[] = {[VERDICT_FAIL] = "FAIL in",
                                           [VERDICT_SLOW] = "No FAIL, but SLOW in",
                                           [VERDICT_UNKNOWN] = "No FAIL, but undecided in",
                                           [VERDICT_FAST] = "No regression, and FAST in",
                                           [VERDICT_SAME] = "No change in"};
    size_t judged = 0;
    for (size_t i = VERDICT_KINDS; i--;) {
        enum verdict verdict = worst_verdicts[i];
        if (!verdict_has_status(verdict) || !comparison->counts[verdict])
            continue;
        judged += comparison->counts[verdict];
        digest->verdict = verdict;
    }
    size_t lost = 0;
    for (size_t i = 0; i < digest->ranking.worst_first.count; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        lost += sort_of(row) == SORT_FAULT && !row_is_broken(row);
    }
    size_t count = comparison->counts[digest->verdict];
    digest->headline = arena_format(arena, "%s %s%s", openings[digest->verdict],
                                    count < judged ? arena_format(arena, "%zu of ", count)
                                    : count > 1    ? "all "
                                                   : "",
                                    counted(arena, judged, "row"));
    if (comparison->excused_count && digest->verdict != VERDICT_FAIL)
        digest->headline = arena_format(arena, "No FAIL, but over budget in %zu of %s",
                                        comparison->excused_count, counted(arena, judged, "row"));
    if (!judged && comparison->counts[VERDICT_UNCHANGED])
        digest->headline = "The code is unchanged, so nothing was measured";
    if (lost)
        digest->headline =
            arena_format(arena, "%s (%zu missing or skipped)", digest->headline, lost);
}

static const char *totals_of(struct arena *arena, const struct comparison *comparison)
{
    const char *text = "";
    for (size_t i = 0; i < VERDICT_KINDS; i++)
        if (comparison->counts[worst_verdicts[i]])
            text = joined(arena, text, ", ",
                          arena_format(arena, "%zu %s", comparison->counts[worst_verdicts[i]],
                                       verdict_label(comparison->options, worst_verdicts[i])));
    if (!isnan(comparison->geomean_diff))
        text = arena_format(arena, "%s. Geometric mean%s: %s", text,
                            comparison->metric_count > 1 ? " of the first metric" : "",
                            format_signed_percent(arena, comparison->geomean_diff));
    if (comparison->unbudgeted_count)
        text = arena_format(arena, "%s. %s passed for want of a budget (--fail-above)", text,
                            counted(arena, comparison->unbudgeted_count, "SLOW row"));
    if (comparison->hidden_count)
        text = arena_format(arena, "%s. --threshold-diff hides %s", text,
                            counted(arena, comparison->hidden_count, "row"));
    return arena_format(arena, "%s.", text);
}

struct digest digest_comparison(struct arena *arena, const struct comparison *comparison)
{
    struct digest digest = {
        .ranking = rank_rows(arena, comparison),
        .totals = totals_of(arena, comparison),
        .highlights = {{.title = "Worst rows"},
                       {.title = "Over budget, but passed"},
                       {.title = "Undecided"},
                       {.title = "Best gains"}},
    };
    write_headline(arena, comparison, &digest);
    pick_suspects(arena, comparison->options, &digest);
    pick_gains(arena, &digest);
    pick_lead(&digest);
    digest.causes = find_causes(arena, comparison->tables, comparison->table_count);
    if (digest.causes.count > CAUSE_PLACES) {
        digest.causes_left_out =
            not_listed(arena, counted(arena, digest.causes.count - CAUSE_PLACES, "smaller cause"));
        digest.causes.count = CAUSE_PLACES;
    }
    if (digest.lead)
        digest.lead_change =
            isnan(digest.lead->diff)
                ? digest.lead->reason
                : change_label(arena, digest.lead->table->metric, digest.lead->diff);
    return digest;
}

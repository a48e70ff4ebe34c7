#include "compare/report/digest.h"

#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

/* Each sort of row has places of its own, so that a flood of one cannot hide another. */
enum sort { SORT_FAULT, SORT_FAIL, SORT_SLOW, SORT_OPEN, SORT_UNDECIDED, SORT_EXCUSED, SORTS };
static const size_t places[SORTS] = {5, 10, 10, 10, 5, 10};
enum { GAIN_PLACES = 5, KERNEL_PLACES = 50, CAUSE_PLACES = 6 };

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
    if (row->open)
        return SORT_OPEN;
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

static void pick_suspects(struct arena *arena, const struct comparison *comparison,
                          struct digest *digest)
{
    struct highlight *worst = &digest->highlights[HIGHLIGHT_WORST];
    struct highlight *undecided = &digest->highlights[HIGHLIGHT_UNDECIDED];
    struct highlight *excused = &digest->highlights[HIGHLIGHT_EXCUSED];
    struct highlight *const homes[SORTS] = {worst, worst, worst, undecided, undecided, excused};
    struct row_list suspects = {0};
    size_t seen[SORTS] = {0};
    for (size_t i = 0; i < digest->ranking.worst_first.count; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        enum sort sort = sort_of(row);
        if (sort == SORTS)
            continue;
        if (seen[sort]++ < places[sort])
            show(arena, &homes[sort]->shown, row);
        if (row->cmp.row)
            show(arena, &suspects, row);
    }
    const char *fails =
        more_rows(arena, excess(seen, SORT_FAULT) + excess(seen, SORT_FAIL), "FAIL");
    worst->left_out = not_listed(
        arena, joined(arena, fails, " and ", more_rows(arena, excess(seen, SORT_SLOW), "SLOW")));
    undecided->left_out = not_listed(arena, more_rows(arena, excess(seen, SORT_OPEN) + excess(seen, SORT_UNDECIDED), "undecided"));
    excused->left_out = not_listed(arena, more_rows(arena, excess(seen, SORT_EXCUSED), "such"));
    const bool all_open = suspects.count == comparison->open_count;
    digest->rerun = rerun_rows(arena, comparison->options, suspects,
                               all_open ? "undecided row" : "suspect row");
    if (!all_open)
        digest->rerun_open =
            rerun_rows(arena, comparison->options, open_rows(arena, comparison), "undecided row");
}

static void pick_other_kernels(struct arena *arena, const struct comparison *comparison,
                               struct digest *digest)
{
    struct highlight *kernels = &digest->highlights[HIGHLIGHT_KERNELS];
    for (size_t i = 0; i < digest->ranking.worst_first.count; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        if (runs_other_kernels(row) && row->table->metric == comparison->metrics[0] &&
            kernels->shown.count < KERNEL_PLACES)
            show(arena, &kernels->shown, row);
    }
    kernels->left_out = not_listed(
        arena, more_rows(arena, comparison->kernel_counts[KERNELS_DIFFER] - kernels->shown.count,
                         "such"));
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

/* The sort of row that the headline counts, or SORTS if no row is suspect. */
static enum sort headline_sort(const struct comparison *comparison)
{
    if (comparison->counts[VERDICT_FAIL])
        return SORT_FAIL;
    if (comparison->open_count)
        return SORT_OPEN;
    if (comparison->excused_count)
        return SORT_EXCUSED;
    if (comparison->counts[VERDICT_SLOW])
        return SORT_SLOW;
    return comparison->counts[VERDICT_UNKNOWN] ? SORT_UNDECIDED : SORTS;
}

/* The headline names one of the rows that it counts. A row that is gone leads only if no other one
 * fails, as the headline says how many are gone. */
static void pick_lead(const struct comparison *comparison, struct digest *digest)
{
    const enum sort wanted = headline_sort(comparison);
    const struct row_list *gains = &digest->highlights[HIGHLIGHT_GAINS].shown;
    const struct compared_row *gone = NULL;
    digest->lead_title = "Worst";
    if (digest->verdict == VERDICT_FAST && gains->count) {
        digest->lead_title = "Best";
        digest->lead = gains->rows[0];
    }
    if (wanted == SORTS || wanted == SORT_UNDECIDED)
        return;
    for (size_t i = 0; i < digest->ranking.worst_first.count && !digest->lead; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        if ((sort_of(row) == wanted && (row->loss > 0 || row->open)) || row_is_broken(row))
            digest->lead = row;
        else if (sort_of(row) == SORT_FAULT && !gone)
            gone = row;
    }
    digest->lead = digest->lead ? digest->lead : gone;
}

/* "1 row", "all 5 rows" or "2 of 5 rows" */
static const char *share_of_rows(struct arena *arena, size_t count, size_t judged, bool others_exist)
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
    static const char *const openings[] = {[SORT_FAIL] = "FAIL",
                                           [SORT_OPEN] = "No FAIL, but undecided",
                                           [SORT_EXCUSED] = "No FAIL, but over budget",
                                           [SORT_SLOW] = "No FAIL, but SLOW",
                                           [SORT_UNDECIDED] = "No FAIL, but undecided"};
    const enum sort sort = headline_sort(comparison);
    if (sort == SORT_OPEN && undecided_rows_block(comparison))
        return "Not passed: undecided";
    if (sort != SORTS)
        return openings[sort];
    if (comparison->counts[VERDICT_FAST])
        return uncompared ? "FAST" : "No regression, and FAST";
    if (uncompared)
        return verdict_label(comparison->options, VERDICT_SAME);
    const struct resolutions resolutions = find_resolutions(comparison);
    return resolutions.follow_budgets
               ? arena_format(arena, "No change beyond %s", short_percent(arena, resolutions.most))
               : "No change";
}

static void write_headline(struct arena *arena, const struct comparison *comparison,
                           struct digest *digest)
{
    const enum sort sort = headline_sort(comparison);
    size_t judged = 0;
    for (size_t i = VERDICT_KINDS; i--;) {
        enum verdict verdict = worst_verdicts[i];
        if (!verdict_has_status(verdict) || !comparison->counts[verdict])
            continue;
        judged += comparison->counts[verdict];
        digest->verdict = verdict;
    }
    if (sort == SORT_OPEN)
        digest->verdict = VERDICT_UNKNOWN;
    size_t lost = 0;
    for (size_t i = 0; i < digest->ranking.worst_first.count; i++) {
        const struct compared_row *row = digest->ranking.worst_first.rows[i];
        lost += sort_of(row) == SORT_FAULT && !row_is_broken(row);
    }
    const size_t uncompared = count_uncompared(comparison);
    const size_t count = sort == SORT_OPEN      ? comparison->open_count
                         : sort == SORT_EXCUSED ? comparison->excused_count
                                                : comparison->counts[digest->verdict];
    const char *text = arena_format(arena, "%s in %s", opening(arena, comparison, uncompared),
                                    share_of_rows(arena, count, judged, uncompared));
    if (!judged)
        text = uncompared ? "Nothing was compared" : "The code is unchanged, so nothing was measured";
    if (lost)
        text = arena_format(arena, "%s (%zu missing or skipped)", text, lost);
    if (sort == SORT_FAIL && comparison->open_count)
        text = arena_format(arena, "%s, and undecided in %zu", text, comparison->open_count);
    if (judged && uncompared && sort != SORT_FAIL)
        text = arena_format(arena, "%s; %s not compared", text,
                            uncompared == 1 ? "1 more was"
                                            : arena_format(arena, "%zu more were", uncompared));
    digest->headline = text;
}

static const char *totals_of(struct arena *arena, const struct comparison *comparison)
{
    const char *text = "";
    for (size_t i = 0; i < VERDICT_KINDS; i++)
        if (comparison->counts[worst_verdicts[i]])
            text = joined(arena, text, ", ",
                          arena_format(arena, "%zu %s", comparison->counts[worst_verdicts[i]],
                                       verdict_word(comparison->options, worst_verdicts[i])));
    if (!isnan(comparison->geomean_diff))
        text = arena_format(arena, "%s. Geometric mean%s: %s", text,
                            comparison->metric_count > 1 ? " of the first metric" : "",
                            format_signed_percent(arena, comparison->geomean_diff));
    if (comparison->unbudgeted_count)
        text = arena_format(arena, "%s. %s passed because no budget (--fail-above) applies", text,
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
        .facts = state_facts(arena, comparison),
        .highlights = {{.title = "Worst rows"},
                       {.title = "Over budget, but passed"},
                       {.title = "Undecided"},
                       {.title = "Best gains"},
{.title = "Rows that run other kernels"}},
    };
    write_headline(arena, comparison, &digest);
    pick_suspects(arena, comparison, &digest);
    pick_other_kernels(arena, comparison, &digest);
    pick_gains(arena, &digest);
    pick_lead(comparison, &digest);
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

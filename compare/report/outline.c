#include "compare/report/outline.h"

#include "compare/report/words.h"
#include "results/text/units.h"

#include <math.h>

/* Each category has its own limit, so that many rows of one cannot crowd out another. */
static const size_t places[CATEGORY_COUNT] = {5, 10, 10, 10, 5, 10};
enum { GAIN_PLACES = 5, KERNEL_PLACES = 50, CAUSE_PLACES = 6 };

const char *change_label(struct arena *arena, const struct metric *metric, double diff)
{
    const char *percent = format_signed_percent(arena, diff);
    double factor = diff > 0 ? 1 + diff : 1 / (1 + diff);
    if (!isfinite(factor) || factor < 2)
        return percent;
    return arena_format(arena, "%s (%.1fx %s)", percent, factor, change_word(metric, diff > 0));
}

static void show(struct arena *arena, struct row_list *list, const struct compared_row *row)
{
    *ARENA_APPEND(arena, list->rows, list->count) = row;
}

static size_t excess(const size_t *seen, enum category category)
{
    return seen[category] > places[category] ? seen[category] - places[category] : 0;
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
                          struct outline *outline)
{
    struct highlight *worst = &outline->highlights[HIGHLIGHT_WORST];
    struct highlight *undecided = &outline->highlights[HIGHLIGHT_UNDECIDED];
    struct highlight *excused = &outline->highlights[HIGHLIGHT_EXCUSED];
    struct highlight *const homes[CATEGORY_COUNT] = {worst,     worst,     worst,
                                                     undecided, undecided, excused};
    struct row_list suspects = {0};
    size_t seen[CATEGORY_COUNT] = {0};
    for (size_t i = 0; i < outline->ranking.worst_first.count; i++) {
        const struct compared_row *row = outline->ranking.worst_first.rows[i];
        enum category category = category_of(row);
        if (category == CATEGORY_COUNT)
            continue;
        if (seen[category]++ < places[category])
            show(arena, &homes[category]->shown, row);
        if (row->cmp.row)
            show(arena, &suspects, row);
    }
    const char *fails =
        more_rows(arena, excess(seen, CATEGORY_FAULT) + excess(seen, CATEGORY_FAIL), "FAIL");
    worst->left_out =
        not_listed(arena, joined(arena, fails, " and ",
                                 more_rows(arena, excess(seen, CATEGORY_SLOW), "SLOW")));
    undecided->left_out = not_listed(
        arena, more_rows(arena, excess(seen, CATEGORY_OPEN) + excess(seen, CATEGORY_UNDECIDED),
                         "undecided"));
    excused->left_out = not_listed(arena, more_rows(arena, excess(seen, CATEGORY_EXCUSED), "such"));
    const bool all_open = suspects.count == comparison->open_count;
    outline->rerun = rerun_rows(arena, comparison->options, suspects,
                                all_open ? "undecided row" : "suspect row");
    if (!all_open)
        outline->rerun_open =
            rerun_rows(arena, comparison->options, open_rows(arena, comparison), "undecided row");
}

static void pick_other_kernels(struct arena *arena, const struct comparison *comparison,
                               struct outline *outline)
{
    struct highlight *kernels = &outline->highlights[HIGHLIGHT_KERNELS];
    for (size_t i = 0; i < outline->ranking.worst_first.count; i++) {
        const struct compared_row *row = outline->ranking.worst_first.rows[i];
        if (runs_other_kernels(row) && row->table->metric == comparison->metrics[0] &&
            kernels->shown.count < KERNEL_PLACES)
            show(arena, &kernels->shown, row);
    }
    kernels->left_out = not_listed(
        arena,
        more_rows(arena, comparison->kernel_counts[KERNELS_DIFFER] - kernels->shown.count, "such"));
}

static void pick_gains(struct arena *arena, struct outline *outline)
{
    struct highlight *gains = &outline->highlights[HIGHLIGHT_GAINS];
    size_t unlisted = 0;
    for (size_t i = outline->ranking.worst_first.count; i--;) {
        const struct compared_row *row = outline->ranking.worst_first.rows[i];
        if (row->trend != VERDICT_FAST || row->hidden)
            continue;
        if (gains->shown.count < GAIN_PLACES)
            show(arena, &gains->shown, row);
        else
            unlisted++;
    }
    gains->left_out = not_listed(arena, unlisted ? counted(arena, unlisted, "smaller gain") : "");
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

struct outline outline_comparison(struct arena *arena, const struct comparison *comparison)
{
    struct outline outline = {
        .ranking = rank_rows(arena, comparison),
        .totals = totals_of(arena, comparison),
        .facts = state_facts(arena, comparison),
        .highlights = {{.title = "Worst rows"},
                       {.title = "Over budget, but passed"},
                       {.title = "Undecided"},
                       {.title = "Best gains"},
                       {.title = "Rows that run other kernels"}},
    };
    pick_suspects(arena, comparison, &outline);
    pick_other_kernels(arena, comparison, &outline);
    pick_gains(arena, &outline);
    add_headline(arena, comparison, &outline);
    outline.causes = find_causes(arena, comparison->tables, comparison->table_count);
    if (outline.causes.count > CAUSE_PLACES) {
        outline.causes_left_out =
            not_listed(arena, counted(arena, outline.causes.count - CAUSE_PLACES, "smaller cause"));
        outline.causes.count = CAUSE_PLACES;
    }
    return outline;
}

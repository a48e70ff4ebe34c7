#include "harness/driver/bisect/tracked_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Several benchmarks may have slowed at different commits, so no one of them takes all places. */
enum { MOST_TRACKED_ROWS = 8, MOST_OF_A_BENCHMARK = 2 };

/* A change below this share of the whole slowdown is not followed up. */
#define LEAST_SHARE_OF_A_STEP 0.1

static void tracked_row_code(struct wire *wire, void *item)
{
    struct tracked_row *row = item;
    wire_bytes(wire, row, sizeof *row);
    wire_text(wire, &row->label);
    wire_text(wire, &row->benchmark);
    wire_text(wire, &row->metric);
}

void tracked_rows_code(struct wire *wire, void *item)
{
    struct tracked_rows *tracked = item;
    wire_bytes(wire, tracked, sizeof *tracked);
    WIRE_ITEMS(wire, tracked->items, tracked->count, tracked_row_code);
}

bool call_hangs(const struct result_row *row)
{
    return row && row->state == ROW_ERROR && row->reason &&
           !strncmp(row->reason, "hung", strlen("hung"));
}

const struct pair *pair_of(const struct study *study, const struct compared_row *row)
{
    const struct pair *pair = study->pairs;
    while (pair->index != row->named->plan_index)
        pair++;
    return pair;
}

static double loss_of(const struct compared_row *row)
{
    return call_hangs(row->cmp.row) ? INFINITY : row->loss;
}

static double sure_loss(const struct compared_row *row)
{
    return isfinite(row->low) ? row->low : loss_of(row);
}

static int surest_first(const void *left, const void *right)
{
    const double one = sure_loss(*(const struct compared_row *const *)left);
    const double other = sure_loss(*(const struct compared_row *const *)right);
    return (one < other) - (one > other);
}

struct tracked_rows choose_tracked_rows(struct arena *arena, const struct study *study,
                                        struct slow_rows slow,
                                        const struct compare_options *options)
{
    struct tracked_rows tracked = {0};
    if (slow.count)
        qsort((void *)slow.items, slow.count, sizeof *slow.items, surest_first);
    for (size_t i = 0; i < slow.count && tracked.count < MOST_TRACKED_ROWS; i++) {
        const struct compared_row *found = slow.items[i];
        if (options->budget_count && found->verdict != VERDICT_FAIL && !found->open)
            continue;
        const struct plan_row *row = pair_row(pair_of(study, found));
        size_t alike = 0;
        for (size_t k = 0; k < tracked.count; k++)
            alike += !strcmp(tracked.items[k].benchmark, row->benchmark->name);
        if (alike < MOST_OF_A_BENCHMARK)
            *ARENA_APPEND(arena, tracked.items, tracked.count) = (struct tracked_row){
                plan_row_label(arena, row), row->benchmark->name, found->table->metric->name,
                row->benchmark->choice, loss_of(found)};
    }
    return tracked;
}

static bool is_tracked_row(struct arena *arena, const struct pair *pair,
                           struct tracked_rows tracked)
{
    const char *label = plan_row_label(arena, pair_row(pair));
    bool found = false;
    for (size_t i = 0; i < tracked.count; i++)
        found |= !strcmp(tracked.items[i].label, label);
    return found;
}

static double least_step(struct tracked_rows tracked)
{
    double least_loss = 1;
    for (size_t i = 0; i < tracked.count; i++)
        least_loss = fmin(least_loss, tracked.items[i].loss);
    return LEAST_SHARE_OF_A_STEP * log1p(least_loss);
}

bool tracked_rows_confirm(struct arena *arena, const struct study *study, struct slow_rows slow,
                          struct tracked_rows tracked)
{
    for (size_t i = 0; i < slow.count; i++)
        if (loss_of(slow.items[i]) >= least_step(tracked) &&
            is_tracked_row(arena, pair_of(study, slow.items[i]), tracked))
            return true;
    return false;
}

void narrow_selection(struct selection *selection, struct tracked_rows tracked)
{
    const struct selection whole = *selection;
    struct name_set chosen = {0};
    selection->benchmarks = NULL;
    selection->benchmark_count = 0;
    for (const struct tracked_row *each = tracked.items; each < tracked.items + tracked.count;
         each++) {
        const char *key = arena_format(whole.arena, "%zu %s", each->choice, each->benchmark);
        if (name_set_add(whole.arena, &chosen, key) < selection->benchmark_count)
            continue;
        selection_add_benchmark(selection, each->benchmark);
        if (each->choice)
            selection->benchmarks[selection->benchmark_count - 1].axes =
                whole.benchmarks[each->choice - 1].axes;
    }
}

/* The budgets only choose the rows, since several steps may break a budget that none breaks alone.
 * The pairs were checked against all rows at the two ends, and may now match none. */
void narrow_judging(struct arena *arena, struct compare_options *options,
                    struct tracked_rows tracked)
{
    options->budget_count = 0;
    for (size_t i = 0; i < options->pair_count; i++)
        options->pairs[i].is_stored = true;
    options->metrics = ARENA_NEW(arena, const char *, tracked.count);
    options->metric_count = tracked.count;
    for (size_t i = 0; i < tracked.count; i++)
        options->metrics[i] = tracked.items[i].metric;
}

void narrow_study(struct arena *arena, struct study *study, struct tracked_rows tracked)
{
    size_t kept = 0;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++)
        if (pair->rows[REF] && pair->rows[CMP] && is_tracked_row(arena, pair, tracked))
            study->pairs[kept++] = *pair;
    study->count = kept;

    struct ab_settings *settings = &study->settings;
    settings->rule.table_rows = kept;
    settings->rule.min_effect = fmax(settings->rule.min_effect, least_step(tracked));
    settings->rule.resolution = fmax(settings->rule.resolution, 2 * settings->rule.min_effect);
}

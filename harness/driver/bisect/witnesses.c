#include "harness/driver/bisect/witnesses.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Several benchmarks may have slowed at different commits, so no one of them takes all places. */
enum { MOST_WITNESSES = 8, MOST_OF_A_BENCHMARK = 2 };

/* A change below this share of the whole slowdown is not followed up. */
#define LEAST_SHARE_OF_A_STEP 0.1

static void witness_code(struct wire *wire, void *item)
{
    struct witness *witness = item;
    wire_bytes(wire, witness, sizeof *witness);
    wire_text(wire, &witness->label);
    wire_text(wire, &witness->benchmark);
    wire_text(wire, &witness->metric);
}

void witnesses_code(struct wire *wire, void *item)
{
    struct witnesses *witnesses = item;
    wire_bytes(wire, witnesses, sizeof *witnesses);
    WIRE_ITEMS(wire, witnesses->items, witnesses->count, witness_code);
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

struct witnesses choose_witnesses(struct arena *arena, const struct study *study,
                                  struct slow_rows slow, const struct compare_options *options)
{
    struct witnesses witnesses = {0};
    if (slow.count)
        qsort((void *)slow.items, slow.count, sizeof *slow.items, surest_first);
    for (size_t i = 0; i < slow.count && witnesses.count < MOST_WITNESSES; i++) {
        const struct compared_row *found = slow.items[i];
        if (options->budget_count && found->verdict != VERDICT_FAIL && !found->open)
            continue;
        const struct plan_row *row = pair_row(pair_of(study, found));
        size_t alike = 0;
        for (size_t k = 0; k < witnesses.count; k++)
            alike += !strcmp(witnesses.items[k].benchmark, row->benchmark->name);
        if (alike < MOST_OF_A_BENCHMARK)
            *ARENA_APPEND(arena, witnesses.items, witnesses.count) = (struct witness){
                plan_row_label(arena, row), row->benchmark->name, found->table->metric->name,
                row->benchmark->choice, loss_of(found)};
    }
    return witnesses;
}

static bool is_witness(struct arena *arena, const struct pair *pair, struct witnesses witnesses)
{
    const char *label = plan_row_label(arena, pair_row(pair));
    bool found = false;
    for (size_t i = 0; i < witnesses.count; i++)
        found |= !strcmp(witnesses.items[i].label, label);
    return found;
}

static double least_step(struct witnesses witnesses)
{
    double least_loss = 1;
    for (size_t i = 0; i < witnesses.count; i++)
        least_loss = fmin(least_loss, witnesses.items[i].loss);
    return LEAST_SHARE_OF_A_STEP * log1p(least_loss);
}

bool witnesses_bear_out(struct arena *arena, const struct study *study, struct slow_rows slow,
                        struct witnesses witnesses)
{
    for (size_t i = 0; i < slow.count; i++)
        if (loss_of(slow.items[i]) >= least_step(witnesses) &&
            is_witness(arena, pair_of(study, slow.items[i]), witnesses))
            return true;
    return false;
}

void narrow_selection(struct selection *selection, struct witnesses witnesses)
{
    const struct selection whole = *selection;
    struct name_set chosen = {0};
    selection->benchmarks = NULL;
    selection->benchmark_count = 0;
    for (const struct witness *each = witnesses.items; each < witnesses.items + witnesses.count;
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

/* The budgets and pairs were checked against all rows at the two ends, and may now cover none. */
void narrow_judging(struct arena *arena, struct compare_options *options,
                    struct witnesses witnesses)
{
    options->budgets_were_checked = true;
    for (size_t i = 0; i < options->pair_count; i++)
        options->pairs[i].is_stored = true;
    options->metrics = ARENA_NEW(arena, const char *, witnesses.count);
    options->metric_count = witnesses.count;
    for (size_t i = 0; i < witnesses.count; i++)
        options->metrics[i] = witnesses.items[i].metric;
}

void narrow_study(struct arena *arena, struct study *study, struct witnesses witnesses)
{
    size_t kept = 0;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++)
        if (pair->rows[REF] && pair->rows[CMP] && is_witness(arena, pair, witnesses))
            study->pairs[kept++] = *pair;
    study->count = kept;

    struct ab_settings *settings = &study->settings;
    settings->rule.table_rows = kept;
    settings->rule.min_effect = fmax(settings->rule.min_effect, least_step(witnesses));
    settings->rule.resolution = fmax(settings->rule.resolution, 2 * settings->rule.min_effect);
}

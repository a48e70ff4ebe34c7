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
}

void witnesses_code(struct wire *wire, void *item)
{
    struct witnesses *witnesses = item;
    wire_bytes(wire, witnesses, sizeof *witnesses);
    WIRE_ITEMS(wire, witnesses->items, witnesses->count, witness_code);
}

static double sure_loss(const struct compared_row *row)
{
    return isfinite(row->low) ? row->low : row->loss;
}

static int surest_first(const void *left, const void *right)
{
    const double one = sure_loss(*(const struct compared_row *const *)left);
    const double other = sure_loss(*(const struct compared_row *const *)right);
    return (one < other) - (one > other);
}

struct witnesses choose_witnesses(struct arena *arena, const struct study *study,
                                  const struct comparison *comparison)
{
    const struct compared_row **slow = NULL;
    size_t count = 0;
    for (const struct compared_table *table = comparison->tables;
         table < comparison->tables + comparison->table_count; table++)
        for (const struct compared_row *row = table->rows; row < table->rows + table->row_count;
             row++)
            if (row->trend == VERDICT_SLOW &&
                (!comparison->options->budget_count || row->verdict == VERDICT_FAIL))
                *ARENA_APPEND(arena, slow, count) = row;
    if (count)
        qsort((void *)slow, count, sizeof *slow, surest_first);

    struct witnesses witnesses = {0};
    for (size_t i = 0; i < count && witnesses.count < MOST_WITNESSES; i++) {
        const struct plan_row *row = pair_row(&study->pairs[slow[i]->cmp.row->plan_index]);
        size_t alike = 0;
        for (size_t k = 0; k < witnesses.count; k++)
            alike += !strcmp(witnesses.items[k].benchmark, row->benchmark->name);
        if (alike < MOST_OF_A_BENCHMARK)
            *ARENA_APPEND(arena, witnesses.items, witnesses.count) =
                (struct witness){plan_row_label(arena, row), row->benchmark->name,
                                 row->benchmark->choice, slow[i]->loss};
    }
    return witnesses;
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

void narrow_study(struct arena *arena, struct study *study, struct witnesses witnesses)
{
    size_t kept = 0;
    double least_loss = INFINITY;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        const char *label = plan_row_label(arena, pair_row(pair));
        bool is_witness = false;
        for (size_t i = 0; i < witnesses.count; i++) {
            is_witness |= !strcmp(witnesses.items[i].label, label);
            least_loss = fmin(least_loss, witnesses.items[i].loss);
        }
        if (is_witness && pair->rows[REF] && pair->rows[CMP])
            study->pairs[kept++] = (struct pair){{pair->rows[REF], pair->rows[CMP]},
                                                 pair->index,
                                                 pair->unchanged_code,
                                                 {INFINITY, INFINITY}};
    }
    study->count = kept;

    struct ab_settings *settings = &study->settings;
    settings->rule.table_rows = kept;
    settings->rule.min_effect =
        fmax(settings->rule.min_effect, LEAST_SHARE_OF_A_STEP * log1p(fmin(least_loss, 1)));
    settings->rule.resolution = fmax(settings->rule.resolution, 2 * settings->rule.min_effect);
}

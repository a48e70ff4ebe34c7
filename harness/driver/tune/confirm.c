/* Times every cell's find against its current setting, as `ab` would, in fresh processes. */
#include "harness/driver/tune/tuning.h"

#include <math.h>

static void add_pairs(struct arena *arena, struct study *study, const struct space *space,
                      const struct cell *cell)
{
    for (size_t i = 0; i < cell->row_count; i++) {
        if (cell->skipped[i])
            continue;
        struct plan_row *rows = ARENA_NEW(arena, struct plan_row, 2);
        rows[REF] = row_with_setting(arena, cell->rows[i], space, &cell->current);
        rows[CMP] = row_with_setting(arena, cell->rows[i], space, &cell->found.best);
        struct pair pair = {.rows = {&rows[REF], &rows[CMP]}, .index = study->count};
        *ARENA_APPEND(arena, study->pairs, study->count) = pair;
    }
    /* Each cell is a decision of its own, so only its rows share the error rate. */
    if (cell->row_count > study->rule.table_rows)
        study->rule.table_rows = cell->row_count;
}

static const struct outcome *unmeasured_side(const struct pair *pair)
{
    for (int side = CMP; side >= REF; side--)
        if (pair->outcomes[side].state != ROW_MEASURED)
            return &pair->outcomes[side];
    return NULL;
}

/* Gives the number of pairs that were the cell's. */
static size_t rule_on_cell(struct arena *arena, struct cell *cell, const struct pair *pairs)
{
    size_t count = 0;
    for (size_t i = 0; i < cell->row_count; i++)
        count += !cell->skipped[i];
    struct paired_verdict *verdicts = ARENA_NEW(arena, struct paired_verdict, count);
    for (size_t i = 0; i < count; i++)
        verdicts[i] = unmeasured_side(&pairs[i])
                          ? (struct paired_verdict){.status = TREND_SLOW, .diff = NAN}
                          : pairs[i].verdict;
    cell->ruling = rule_on_rows(verdicts, count);
    if (cell->ruling.kind == RULING_REFUSED) {
        const struct pair *pair = &pairs[cell->ruling.culprit];
        const struct outcome *fault = unmeasured_side(pair);
        cell->refusal = arena_format(
            arena, "%s: %s", plan_row_label(arena, pair->rows[CMP]),
            fault ? fault->reason : arena_format(arena, "%.2f%% slower", 100 * pair->verdict.diff));
    }
    return count;
}

static void apply(struct tuned_benchmark *tuned, struct cell *cell)
{
    /* A wrong setting has no time to beat. */
    if (cell->found.end == SEARCH_FOUND_RIGHT)
        cell->ruling = (struct ruling){.kind = RULING_CHANGED, .diff = NAN};
    if (cell->ruling.kind == RULING_CHANGED)
        tuned_table_set(&tuned->table, &cell->coverage, &cell->found.best);
}

bool tuning_confirm(struct tuning *tuning, double aim, struct error *error)
{
    struct arena *arena = tuning->campaign->arena;
    /* With a copy each, the two settings cannot meet in the module's static variables. */
    struct study study = {.rule = tuning->rule, .own_copies = true, .aim = aim};
    struct tuned_benchmark *end = tuning->benchmarks + tuning->count;
    for (struct tuned_benchmark *tuned = tuning->benchmarks; tuned < end; tuned++)
        for (size_t i = 0; i < tuned->cell_count; i++)
            if (tuned->cells[i].found.end == SEARCH_FOUND_BETTER)
                add_pairs(arena, &study, &tuned->space, &tuned->cells[i]);
    if (!study_run(&study, tuning->campaign, error))
        return false;

    size_t done = 0;
    for (struct tuned_benchmark *tuned = tuning->benchmarks; tuned < end; tuned++) {
        for (size_t i = 0; i < tuned->cell_count; i++) {
            if (tuned->cells[i].found.end == SEARCH_FOUND_BETTER)
                done += rule_on_cell(arena, &tuned->cells[i], &study.pairs[done]);
            apply(tuned, &tuned->cells[i]);
        }
    }
    return true;
}

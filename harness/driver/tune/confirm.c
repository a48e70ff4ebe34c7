/* Times every cell's best setting against its current setting, as `ab` would, in fresh processes.
 */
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
        study_add(arena, study, &rows[REF], &rows[CMP]);
    }
    /* Each cell is a decision of its own, so only its rows share the error rate. */
    if (cell->row_count > study->settings.rule.table_rows)
        study->settings.rule.table_rows = cell->row_count;
}

/* The cell's pairs start at `first`. Gives their number. */
static size_t judge_cell(struct arena *arena, struct cell *cell, const struct study *study,
                         size_t first)
{
    size_t count = 0;
    for (size_t i = 0; i < cell->row_count; i++)
        count += !cell->skipped[i];
    struct ab_answer *answers = ARENA_NEW(arena, struct ab_answer, count);
    for (size_t i = 0; i < count; i++) {
        answers[i] = *ab_answer(study->policy, first + i, TIMER_CALL);
    }
    cell->acceptance = accept_setting(answers, count);
    if (cell->acceptance.kind == ACCEPTANCE_REFUSED) {
        const size_t culprit = cell->acceptance.culprit;
        const struct visit *fault = study_fault(study, first + culprit);
        cell->refusal = arena_format(
            arena, "%s: %s", plan_row_label(arena, study->pairs[first + culprit].rows[CMP]),
            fault ? fault->reason
                  : arena_format(arena, "up to %.2f%% slower",
                                 100 * answers[culprit].found.estimate.high));
    }
    return count;
}

static void apply(struct tuned_benchmark *tuned, struct cell *cell)
{
    /* A wrong setting has no time to beat. */
    if (cell->found.end == SEARCH_FOUND_RIGHT)
        cell->acceptance = (struct acceptance){.kind = ACCEPTANCE_CHANGED, .diff = NAN};
    if (cell->acceptance.kind == ACCEPTANCE_CHANGED)
        tuned_table_set(&tuned->table, &cell->coverage, &cell->found.best);
}

bool tuning_confirm(struct tuning *tuning, struct error *error)
{
    struct arena *arena = tuning->loop->arena;
    struct study study = {.settings = tuning->settings};
    struct tuned_benchmark *end = tuning->benchmarks + tuning->count;
    for (struct tuned_benchmark *tuned = tuning->benchmarks; tuned < end; tuned++)
        for (size_t i = 0; i < tuned->cell_count; i++)
            if (tuned->cells[i].found.end == SEARCH_FOUND_BETTER)
                add_pairs(arena, &study, &tuned->space, &tuned->cells[i]);
    if (!study_run(&study, tuning->loop, error))
        return false;

    size_t done = 0;
    for (struct tuned_benchmark *tuned = tuning->benchmarks; tuned < end; tuned++) {
        for (size_t i = 0; i < tuned->cell_count; i++) {
            if (tuned->cells[i].found.end == SEARCH_FOUND_BETTER)
                done += judge_cell(arena, &tuned->cells[i], &study, done);
            apply(tuned, &tuned->cells[i]);
        }
    }
    return true;
}

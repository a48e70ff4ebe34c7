/* Searches every cell through the measuring loop. */
#include "harness/driver/tune/explore.h"
#include "harness/driver/tune/tuning.h"

#include <math.h>

/* Gives the best setting of the earlier cell whose arrays are nearest in size, or NULL. */
static const struct setting *hint_for(const struct tuned_benchmark *tuned, const struct cell *cell)
{
    const struct setting *hint = NULL;
    double nearest = INFINITY;
    double bytes = (double)cell->elements * (double)wm_size_of(cell->coverage.type);
    for (const struct cell *earlier = tuned->cells; earlier < cell; earlier++) {
        double theirs = (double)earlier->elements * (double)wm_size_of(earlier->coverage.type);
        double distance = fabs(log1p(theirs) - log1p(bytes));
        if (distance <= nearest) {
            nearest = distance;
            hint = &earlier->found.best;
        }
    }
    return hint;
}

struct cell_search {
    const struct cell *cell;
    struct exploration *exploration;
};

static const struct plan_row *row_to_visit(void *context, const struct request *request)
{
    const struct cell_search *search = context;
    const struct exploration *own = search->exploration;
    struct plan_row row =
        row_with_setting(own->arena, search->cell->rows[request->row], own->space, &own->setting);
    return arena_copy(own->arena, &row, 1, sizeof row);
}

static bool search_cell(struct tuning *tuning, const struct tuned_benchmark *tuned,
                        struct cell *cell, struct error *error)
{
    struct arena *arena = tuning->loop->arena;
    struct exploration *own =
        explore_cell(arena, &tuned->space, &cell->current, hint_for(tuned, cell), cell->row_count,
                     tuning->settings.rule.min_effect);
    struct cell_search search = {cell, own};
    const struct workload workload = {.policy = &own->policy,
                                      .row = row_to_visit,
                                      .context = &search,
                                      .tallies = {ARENA_NEW(arena, struct tally, cell->row_count)},
                                      .keeps_workers = true};
    if (!loop_run(tuning->loop, &workload, error))
        return false;
    cell->found = own->found;
    cell->skipped = own->skipped;
    cell->unchecked = own->unchecked;
    if (own->fault) {
        struct plan_row row =
            row_with_setting(arena, cell->rows[own->faulty_row], own->space, &own->faulty);
        cell->first_fault = arena_format(arena, "%s: %s", plan_row_label(arena, &row), own->fault);
    }
    return true;
}

bool tuning_search(struct tuning *tuning, struct error *error)
{
    for (size_t b = 0; b < tuning->count; b++)
        for (size_t c = 0; c < tuning->benchmarks[b].cell_count; c++)
            if (!search_cell(tuning, &tuning->benchmarks[b], &tuning->benchmarks[b].cells[c],
                             error))
                return false;
    workers_stop(&tuning->loop->workers);
    return true;
}

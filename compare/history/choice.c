#include "compare/history/choice.h"

#include "compare/filter.h"

#include <string.h>

static bool row_is_chosen(const struct selection *selection, const struct stored_row *row)
{
    struct arena scratch = {0};
    const struct result_benchmark benchmark = {
        .name = row->benchmark, .executable = *row->executable ? row->executable : NULL};
    const struct result_row axes = stored_axes(&scratch, row);
    const bool chosen =
        selection_takes(selection, &(struct compared_table){.cmp = &benchmark}, &axes);
    arena_free(&scratch);
    return chosen;
}

/* The default is the row's time. An imported row may have none, and then all its metrics count. */
static bool metric_is_chosen(const struct series_choice *choice, const struct stored_row *row,
                             const struct metric *metric, bool has_time)
{
    const bool is_time = metric == stored_time_metric(row);
    bool chosen = !choice->metric_count && (is_time || !has_time);
    for (size_t i = 0; i < choice->metric_count; i++)
        chosen |= metric_is_called(metric, choice->metrics[i]) ||
                  (is_time && metric_is_called(METRIC(GPU_TIME), choice->metrics[i]));
    return chosen;
}

static bool metrics_are_known(struct history *history, const struct series_choice *choice)
{
    struct arena *arena = history->store.arena;
    for (const char **name = choice->metrics; name < choice->metrics + choice->metric_count;
         name++) {
        struct name_set names = {0};
        bool known = metric_is_called(METRIC(GPU_TIME), *name);
        for (size_t i = 0; i < history->metric_count; i++) {
            known |= metric_is_called(history->metrics[i].metric, *name);
            name_set_add(arena, &names, history->metrics[i].metric->name);
        }
        if (!known)
            store_fail(&history->store, "--metric: '%s' is not one of: %s", *name,
                       name_set_list(arena, &names));
    }
    return !history->store.failed;
}

/* Neighbouring rows mostly share their runs, so the search starts at the run that last had one. */
static bool has_any_point(struct history *history, const struct stored_row *row, size_t *run)
{
    for (size_t i = 0; i < history->run_count; i++, *run = (*run + 1) % history->run_count)
        if (STORE_RUN(&history->store, "SELECT 1 FROM points WHERE run_id = ? AND row_id = ?", "ii",
                      history->runs[*run].id, row->id))
            return true;
    return false;
}

bool *choose_series(struct history *history, const struct series_choice *choice, size_t *count)
{
    bool *chosen =
        ARENA_NEW(history->store.arena, bool, history->row_count * history->metric_count);
    *count = 0;
    size_t run = 0;
    for (size_t r = 0; r < history->row_count; r++) {
        const struct stored_row *row = &history->rows[r];
        if (!row_is_chosen(choice->selection, row) ||
            (history->commits_elsewhere && !has_any_point(history, row, &run)))
            continue;
        *count += choice->metric_count ? choice->metric_count : 1;
        for (size_t m = 0; m < history->metric_count; m++)
            chosen[r * history->metric_count + m] =
                metric_is_chosen(choice, row, history->metrics[m].metric, row->has_time);
    }
    if (metrics_are_known(history, choice) && !*count)
        store_fail(&history->store, "no series matches the options");
    return history->store.failed ? NULL : chosen;
}

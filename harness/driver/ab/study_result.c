#include "harness/driver/ab/study.h"

#include "harness/driver/loop/record.h"

static void record_side(const struct campaign *campaign, struct result *result,
                        const struct pair *pair, int side)
{
    struct outcome outcome = pair->outcomes[side];
    bool untimed =
        !pair->reached || (outcome.state == ROW_MEASURED && !outcome.sides[0].times.count);
    /* A row that was never measured must not pass. */
    bool takes_blame = pair->rows[side] == pair_row(pair);
    if (untimed)
        outcome_end(&outcome, takes_blame ? ROW_ERROR : ROW_SKIPPED,
                    "not measured within the budget");
    struct result_row *row =
        record_row(campaign, result, pair->rows[side], &outcome, outcome.sides);
    row->plan_index = pair->index;
    row->skipped_with_other_side = untimed && !takes_blame;
    struct measurement *time = row_find(row, row_time_metric(row));
    const struct process_values values = {.typical = pair->times[side], .count = pair->processes};
    if (time)
        time->processes = arena_copy(campaign->arena, &values, 1, sizeof values);
}

struct result *study_result(const struct study *study, const struct campaign *campaign,
                            const char *const labels[2], int argc, char **argv)
{
    struct result *results[2];
    for (int side = REF; side <= CMP; side++) {
        results[side] = record_start(campaign, labels[side], argc, argv);
        results[side]->pairing = study->rule;
        for (size_t i = 0; i < study->count; i++)
            if (study->pairs[i].rows[side])
                record_side(campaign, results[side], &study->pairs[i], side);
    }
    results[CMP]->reference = results[REF];
    migrate_process_times(campaign->arena, results[CMP]);
    return results[CMP];
}

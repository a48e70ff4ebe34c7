#include "harness/driver/ab/study.h"

#include "harness/driver/loop/process_values.h"
#include "harness/driver/loop/record.h"
#include "harness/protocol/clock.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

const struct ab_settings default_ab_settings = {
    .judged[TIMER_CALL] = true,
    .rule = {.confidence = 0.95, .min_effect = 0.005, .tolerance = DEFAULT_TOLERANCE}};

struct pair *study_add(struct arena *arena, struct study *study, const struct plan_row *ref,
                       const struct plan_row *cmp)
{
    struct pair *pair = ARENA_APPEND(arena, study->pairs, study->count);
    *pair = (struct pair){{ref, cmp}, study->count - 1, false, {INFINITY, INFINITY}};
    return pair;
}

static const struct plan_row *row_to_visit(void *study, const struct request *request)
{
    return ((struct study *)study)->pairs[request->row].rows[request->side];
}

static struct ab_row policy_row_of(const struct loop *loop, const struct pair *pair)
{
    const int gpu = pair_row(pair)->device;
    struct ab_row row = {.known = loop_policy_row(loop, pair_row(pair)),
                         .exclusive = gpu != NO_DEVICE && loop->machine.survey.gpus[gpu].exclusive,
                         .budgets = {pair->budgets[TIMER_CALL], pair->budgets[TIMER_DEVICE]}};
    for (int side = REF; side <= CMP; side++)
        row.has_side[side] = pair->rows[side] && !pair->unchanged_code;
    return row;
}

bool study_run(struct study *study, struct loop *loop, struct error *error)
{
    struct ab_row *rows = ARENA_NEW(loop->arena, struct ab_row, study->count);
    for (size_t i = 0; i < study->count; i++)
        rows[i] = policy_row_of(loop, &study->pairs[i]);
    struct ab_settings settings = study->settings;
    settings.seed = (uint64_t)(monotonic_seconds() * 1e9);
    settings.has_time_limit = isfinite(loop->deadline);
    study->policy = ab_policy(loop->arena, &settings, rows, study->count);
    struct workload workload = {
        .policy = study->policy, .row = row_to_visit, .context = study, .planted = study->planted};
    for (int side = REF; side <= CMP; side++)
        workload.tallies[side] = study->tallies[side] =
            ARENA_NEW(loop->arena, struct tally, study->count);
    const bool ran = loop_run(loop, &workload, error);
    ab_finish(study->policy);
    return ran;
}

const struct visit *study_fault(const struct study *study, size_t pair)
{
    for (int side = CMP; side >= REF; side--) {
        const struct visit *sum = study->tallies[side][pair].sum;
        if (sum && sum->state != ROW_MEASURED)
            return sum;
    }
    return NULL;
}

static void record_processes(const struct study *study, struct arena *arena, size_t pair,
                             struct result_row *rows[2])
{
    for (enum timer timer = 0; timer <= TIMER_DEVICE; timer++) {
        for (int side = REF; side <= CMP; side++) {
            const struct process_values values =
                process_values_of(arena, ab_answer(study->policy, pair, timer), side);
            if (values.count)
                row_find(rows[side],
                         timer == TIMER_DEVICE ? METRIC(DEVICE_TIME) : row_time_metric(rows[side]))
                    ->processes = arena_copy(arena, &values, 1, sizeof values);
        }
    }
}

/* Where there is no known right answer, the two sides' outputs must at least agree. */
static void compare_outputs(const struct study *study, struct arena *arena, size_t pair,
                            struct result_row *rows[2])
{
    struct digests ref = study->tallies[REF][pair].sum->outputs;
    struct digests cmp = study->tallies[CMP][pair].sum->outputs;
    if (!digests_are_comparable(ref, cmp))
        return;
    int output = digests_find_difference(cmp, ref);
    rows[REF]->check = rows[CMP]->check = CHECK_PASSED;
    if (output < 0)
        return;
    rows[CMP]->state = ROW_ERROR;
    rows[CMP]->check = CHECK_FAILED;
    rows[CMP]->reason = arena_format(arena, "output %d differs from the reference's", output);
}

static struct result_row *record_side(const struct study *study, struct record *record,
                                      size_t place, int side)
{
    const struct pair *pair = &study->pairs[place];
    const struct tally *tally = &study->tallies[side][place];
    const bool awaits_other =
        pair->rows[!side] && !tally_is_complete(&study->tallies[!side][place]);
    struct result_row *row = NULL;
    if (pair->unchanged_code) {
        row = record_unmeasured(record, pair->rows[side], ROW_SKIPPED,
                                "the code is the same on both sides");
        row->unchanged_code = true;
    } else if (tally_is_complete(tally) && !(awaits_other && tally->sum->state == ROW_MEASURED)) {
        row = record_row(record, pair->rows[side], tally);
    } else {
        /* A row that was never measured must not pass. */
        bool takes_blame = pair->rows[side] == pair_row(pair);
        row = record_unmeasured(record, pair->rows[side], takes_blame ? ROW_ERROR : ROW_SKIPPED,
                                "not measured within the budget");
        row->skipped_with_other_side = !takes_blame;
    }
    row->plan_index = pair->index;
    return row;
}

/* The median over the short rows, where the offset between processes is a fixed time. */
static double floor_of(const struct study *study, struct arena *arena)
{
    const enum timer metric = study->settings.judged[TIMER_CALL] ? TIMER_CALL : TIMER_DEVICE;
    double *floors = ARENA_NEW(arena, double, study->count);
    size_t count = 0;
    for (size_t i = 0; i < study->count; i++) {
        const struct ab_answer *answer = ab_answer(study->policy, i, metric);
        if (answer->found.processes && answer->found.ref <= SHORT_CALL_SECONDS)
            floors[count++] = answer->floor;
    }
    qsort(floors, count, sizeof *floors, order_doubles);
    return count ? floors[count / 2] : 0;
}

struct result *study_result(const struct study *study, const struct loop *loop,
                            const char *const labels[2], const char *const *argv)
{
    struct result_pairing rule = study->settings.rule;
    rule.by_event_time = study->settings.judged[TIMER_CALL];
    rule.by_device_time = study->settings.judged[TIMER_DEVICE];
    rule.floor = floor_of(study, loop->arena);
    struct record records[2];
    for (int side = REF; side <= CMP; side++) {
        records[side] = record_start(loop, labels[side], argv);
        records[side].result->pairing = rule;
    }
    records[REF].result->note_count = 0;
    for (size_t i = 0; i < study->count; i++) {
        struct result_row *rows[2] = {NULL, NULL};
        for (int side = REF; side <= CMP; side++)
            if (study->pairs[i].rows[side])
                rows[side] = record_side(study, &records[side], i, side);
        if (rows[REF] && rows[CMP] && rows[REF]->state == ROW_MEASURED &&
            rows[CMP]->state == ROW_MEASURED) {
            record_processes(study, loop->arena, i, rows);
            compare_outputs(study, loop->arena, i, rows);
        }
    }
    records[CMP].result->reference = records[REF].result;
    return records[CMP].result;
}

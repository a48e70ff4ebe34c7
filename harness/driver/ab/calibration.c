#include "harness/driver/ab/calibration.h"

#include "harness/protocol/clock.h"
#include "results/write.h"

#include <string.h>

struct subject {
    struct loop *loop;
    const struct plan *plan;
    const struct plan_benchmark *benchmark;
    const struct calibration_settings *settings;
    double *own_times; /* by row, from the first comparison: planting lengthens both sides */
};

static struct study self_study(const struct subject *subject, double slowdown)
{
    const struct plan *plan = subject->plan;
    struct study study = {.settings = subject->settings->ab, .planted = slowdown};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (row->benchmark == subject->benchmark)
            study_add(subject->loop->arena, &study, row, row);
    study.settings.rule.table_rows = study.count;
    return study;
}

static bool count_rows(const struct subject *subject, const struct study *study,
                       struct calibration_tally *tally, struct error *error)
{
    struct arena *arena = subject->loop->arena;
    bool changed = false;
    const enum timer metric = study->settings.judged[TIMER_DEVICE] ? TIMER_DEVICE : TIMER_CALL;
    for (size_t i = 0; i < study->count; i++) {
        const struct visit *fault = study_fault(study, i);
        if (fault && fault->state == ROW_ERROR)
            return FAIL(error, "%s: %s", plan_row_label(arena, pair_row(&study->pairs[i])),
                        fault->reason);
        const struct ab_answer *answer = ab_answer(study->policy, i, metric);
        if (!answer->found.processes)
            continue;
        enum trend status = answer->trend;
        double *own_time = &subject->own_times[i];
        if (*own_time == 0)
            *own_time = answer->found.ref;
        bool is_long = *own_time >= LONG_ROW_SECONDS;
        tally->rows[status]++;
        tally->long_rows += is_long;
        tally->long_rows_slow += is_long && status == TREND_SLOW;
        changed |= status == TREND_SLOW || status == TREND_FAST;
    }
    tally->runs++;
    tally->runs_with_a_change += changed;
    return true;
}

static bool keep(const struct subject *subject, const struct study *study,
                 const struct calibration_tally *tally, struct error *error)
{
    const struct calibration_settings *settings = subject->settings;
    const char *name = subject->benchmark->name;
    const struct result *result =
        study_result(study, subject->loop, (const char *[]){name, name}, settings->argv);
    char *file = arena_text(subject->loop->arena, name);
    for (char *slash = strchr(file, '/'); slash; slash = strchr(slash, '/'))
        *slash = '.';
    const char *path = arena_format(subject->loop->arena, "%s/%s.%g.%zu.json", settings->folder,
                                    file, 100 * tally->slowdown, tally->runs);
    return result_save_json(result, path, false, error);
}

static bool compare_once(const struct subject *subject, struct calibration_tally *tally,
                         struct error *error)
{
    double start = monotonic_seconds();
    struct study study = self_study(subject, tally->slowdown);
    if (!study_run(&study, subject->loop, error))
        return false;
    tally->longest_run = fmax(tally->longest_run, monotonic_seconds() - start);
    return count_rows(subject, &study, tally, error) &&
           (!subject->settings->folder || keep(subject, &study, tally, error));
}

bool calibration_measure(struct loop *loop, const struct plan *plan,
                         const struct plan_benchmark *benchmark,
                         const struct calibration_settings *settings,
                         struct calibration *calibration, struct error *error)
{
    const struct subject subject = {loop, plan, benchmark, settings,
                                    ARENA_NEW(loop->arena, double, plan->row_count)};
    size_t count = 1 + settings->slowdown_count;
    *calibration = (struct calibration){
        benchmark->name, ARENA_NEW(loop->arena, struct calibration_tally, count), count};
    for (size_t i = 0; i < count; i++) {
        struct calibration_tally *tally = &calibration->tallies[i];
        tally->slowdown = i ? settings->slowdowns[i - 1] : 0;
        while (tally->runs < (i ? settings->planted_runs : settings->unchanged_runs))
            if (!compare_once(&subject, tally, error))
                return false;
    }
    return true;
}

#include "harness/driver/ab/calibration.h"

#include "harness/worker/device/clock.h"
#include "results/write.h"

struct subject {
    struct campaign *campaign;
    const struct plan *plan;
    const struct plan_benchmark *benchmark;
    const struct calibration_settings *settings;
    double *own_times; /* by row, from the first comparison: planting lengthens both sides */
};

static struct study self_study(const struct subject *subject, double start)
{
    const struct plan *plan = subject->plan;
    struct study study = {.rule = subject->settings->rule, .own_copies = true};
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (row->benchmark == subject->benchmark)
            *ARENA_APPEND(subject->campaign->arena, study.pairs, study.count) =
                (struct pair){.rows = {row, row}, .index = row->index};
    study.rule.table_rows = study.count;
    study.aim = study_default_aim(start, study.count);
    return study;
}

static bool count_rows(const struct subject *subject, const struct study *study,
                       struct tally *tally, struct error *error)
{
    struct arena *arena = subject->campaign->arena;
    bool changed = false;
    for (const struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        for (int side = REF; side <= CMP; side++)
            if (pair->outcomes[side].state == ROW_ERROR)
                return FAIL(error, "%s: %s", plan_row_label(arena, pair_row(pair)),
                            pair->outcomes[side].reason);
        if (!pair->processes)
            continue;
        enum trend status = pair->verdict.status;
        double *own_time = &subject->own_times[pair->index];
        if (*own_time == 0)
            *own_time = pair->verdict.ref_time;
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
                 const struct tally *tally, struct error *error)
{
    const struct calibration_settings *settings = subject->settings;
    const char *name = subject->benchmark->name;
    const struct result *result = study_result(
        study, subject->campaign, (const char *[]){name, name}, settings->argc, settings->argv);
    const char *path = arena_format(subject->campaign->arena, "%s/%s.%g.%zu.json", settings->folder,
                                    name, 100 * tally->slowdown, tally->runs);
    return result_save_json(result, path, false, error);
}

static bool compare_once(const struct subject *subject, struct tally *tally, struct error *error)
{
    struct campaign *campaign = subject->campaign;
    double start = monotonic_seconds();
    struct study study = self_study(subject, start);
    campaign->settings.planted_slowdown = tally->slowdown;
    if (!study_run(&study, campaign, error))
        return false;
    campaign_fresh_worker(campaign);
    tally->longest_run = fmax(tally->longest_run, monotonic_seconds() - start);
    return count_rows(subject, &study, tally, error) &&
           (!subject->settings->folder || keep(subject, &study, tally, error));
}

bool calibration_measure(struct campaign *campaign, const struct plan *plan,
                         const struct plan_benchmark *benchmark,
                         const struct calibration_settings *settings,
                         struct calibration *calibration, struct error *error)
{
    const struct subject subject = {campaign, plan, benchmark, settings,
                                    ARENA_NEW(campaign->arena, double, plan->row_count)};
    size_t count = 1 + settings->slowdown_count;
    *calibration = (struct calibration){benchmark->name,
                                        ARENA_NEW(campaign->arena, struct tally, count), count};
    for (size_t i = 0; i < count; i++) {
        struct tally *tally = &calibration->tallies[i];
        tally->slowdown = i ? settings->slowdowns[i - 1] : 0;
        while (tally->runs < (i ? settings->planted_runs : settings->unchanged_runs))
            if (!compare_once(&subject, tally, error))
                return false;
    }
    return true;
}

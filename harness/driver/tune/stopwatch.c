/* Runs the search of every cell, with a worker's measurements as its readings. */
#include "harness/driver/tune/tuning.h"

#include <math.h>

/* Samples for each effort: as many as fit the time, within limits. */
static const struct {
    double seconds, least, most;
} allowances[] = {[EFFORT_QUICK] = {1e-3, 3, 16}, [EFFORT_CAREFUL] = {4e-3, 8, 64}};

struct cell_watch {
    struct campaign *campaign;
    const struct space *space;
    struct cell *cell;
    double *last_seconds; /* of each row; 0 until it is timed */
    bool synchronizes;
    struct error *error;
};

static uint64_t sample_count(enum effort effort, double last_seconds)
{
    double fitting = last_seconds > 0 ? allowances[effort].seconds / last_seconds : 0;
    return (uint64_t)fmax(allowances[effort].least, fmin(fitting, allowances[effort].most));
}

static struct job make_job(const struct cell_watch *watch, const struct plan_row *row,
                           enum effort effort, double last_seconds)
{
    struct job job = plan_row_job(row, &watch->campaign->settings);
    job.round = effort == EFFORT_QUICK; /* only round 0 tries the probes */
    job.settings.no_batch = true;
    struct stopping_rule *rule = &job.settings.stopping;
    rule->criterion = STOP_SAMPLE_COUNT;
    rule->min_samples = rule->target_samples = sample_count(effort, last_seconds);
    job.sides[0].synchronizes = watch->synchronizes;
    return job;
}

/* From quartiles, which one stray sample among a few does not move. */
static struct time_reading summarise(struct arena *arena, const struct series *times)
{
    const double quartiles_apart = 1.35; /* standard deviations, for a normal distribution */
    struct timing timing = timing_from_samples(arena, times->values, times->count);
    return (struct time_reading){.state = READING_TIMED,
                                 .seconds = (timing.q1 + 2 * timing.median + timing.q3) / 4,
                                 .standard_error = (timing.q3 - timing.q1) / quartiles_apart /
                                                   sqrt((double)times->count)};
}

static struct time_reading measure(struct cell_watch *watch, const struct setting *setting,
                                   size_t index, enum effort effort)
{
    struct cell *cell = watch->cell;
    struct arena *arena = watch->campaign->arena;
    struct plan_row row = row_with_setting(arena, cell->rows[index], watch->space, setting);
    struct job job = make_job(watch, &row, effort, watch->last_seconds[index]);
    const char *label = plan_row_label(arena, &row);
    campaign_progress(watch->campaign, "searching %s", label);

    struct outcome outcome;
    if (campaign_measure(watch->campaign, &job, 0, &outcome, watch->error) != STEP_DONE)
        return (struct time_reading){.state = READING_STOPPED};
    if (outcome.state == ROW_SKIPPED) {
        cell->skipped[index] |= settings_equal(setting, &cell->current);
        return (struct time_reading){.state = READING_SKIPPED};
    }
    if (outcome.state == ROW_ERROR) {
        if (!cell->first_fault)
            cell->first_fault = arena_format(arena, "%s: %s", label, outcome.reason);
        return (struct time_reading){.state = READING_WRONG};
    }
    watch->synchronizes |= outcome.sides[0].synchronizes;
    cell->unchecked |= outcome.check == CHECK_UNCHECKED;
    struct time_reading reading = summarise(arena, &outcome.sides[0].times);
    watch->last_seconds[index] = reading.seconds;
    return reading;
}

static struct time_reading read_row(void *context, const struct setting *setting, size_t index,
                                    enum effort effort)
{
    struct cell_watch *watch = context;
    if (watch->last_seconds[index] == 0) {
        struct time_reading glance = measure(watch, setting, index, EFFORT_QUICK);
        if (glance.state != READING_TIMED)
            return glance;
    }
    return measure(watch, setting, index, effort);
}

/* The choice of the earlier cell whose arrays are nearest in bytes. */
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

bool tuning_search(struct tuning *tuning, struct error *error)
{
    struct arena *arena = tuning->campaign->arena;
    for (size_t b = 0; b < tuning->count; b++) {
        const struct tuned_benchmark *tuned = &tuning->benchmarks[b];
        for (size_t c = 0; c < tuned->cell_count; c++) {
            struct cell *cell = &tuned->cells[c];
            struct cell_watch watch = {tuning->campaign,
                                       &tuned->space,
                                       cell,
                                       ARENA_NEW(arena, double, cell->row_count),
                                       false,
                                       error};
            const struct stopwatch stopwatch = {read_row, &watch, cell->row_count,
                                                tuning->rule.min_effect};
            cell->skipped = ARENA_NEW(arena, bool, cell->row_count);
            cell->found = search_settings(arena, &tuned->space, &cell->current,
                                          hint_for(tuned, cell), &stopwatch);
            if (cell->found.end == SEARCH_STOPPED)
                return false;
        }
    }
    return true;
}

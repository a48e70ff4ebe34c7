#include "harness/driver/loop/sweep.h"

#include "harness/driver/loop/record.h"
#include "harness/driver/loop/stalls.h"

enum { ROUNDS = 8, ROUNDS_A_PROCESS = 3, MOST_VISITS = 3 * ROUNDS };

/* A process's own offset, some tenths of a microsecond, matters to rows shorter than this. */
#define SHORT_ROW_SECONDS 100e-6

/* The host's jitter is a few microseconds at any length, so longer rows need few samples. */
#define JITTERY_ROW_SECONDS 60e-6

/* Without a stall, the rounds leave a mean's relative standard error at about 0.3%. */
#define SETTLED_ERROR 0.005

/* When a row is sampled again. One that synchronises follows the host's speed, which wanders from
 * moment to moment, so it gets more visits, and briefer ones. */
enum revisit { NEVER, IN_SECOND_PROCESS, IN_EVERY_PROCESS, IN_EVERY_ROUND };

struct row_progress {
    struct outcome outcome; /* of all visits so far */
    size_t visit_sizes[MOST_VISITS];
    unsigned visits;
    enum revisit revisit;
    double mean_error; /* relative standard error */
};

struct sweep {
    struct campaign *campaign;
    const struct plan *plan;
    struct row_progress *rows;
    struct error *error;
};

static enum revisit choose_revisit(const struct outcome *outcome, double seconds)
{
    if (outcome->state != ROW_MEASURED || !(seconds < SHORT_ROW_SECONDS))
        return NEVER;
    if (!outcome->sides[0].synchronizes)
        return IN_SECOND_PROCESS;
    return seconds < JITTERY_ROW_SECONDS ? IN_EVERY_ROUND : IN_EVERY_PROCESS;
}

static struct side_outcome kept_samples(struct arena *arena, const struct row_progress *progress)
{
    const struct side_outcome *all = progress->outcome.sides;
    return progress->outcome.state == ROW_MEASURED
               ? stalls_left_out(arena, all, progress->visit_sizes, progress->visits)
               : *all;
}

static void summarise(struct row_progress *progress)
{
    struct arena scratch = {0};
    struct series times = kept_samples(&scratch, progress).times;
    struct timing timing = timing_from_samples(&scratch, times.values, times.count);
    progress->revisit = choose_revisit(&progress->outcome, timing.median);
    progress->mean_error = timing.noise / sqrt((double)timing.count);
    arena_free(&scratch);
}

static bool visit(struct sweep *sweep, size_t index)
{
    struct campaign *campaign = sweep->campaign;
    const struct plan_row *row = &sweep->plan->rows[index];
    struct row_progress *progress = &sweep->rows[index];
    campaign_progress(campaign, "%s[%zu/%zu] %s", progress->visits ? "again " : "", index + 1,
                      sweep->plan->row_count, plan_row_label(campaign->arena, row));

    struct job job = plan_row_job(row, &campaign->settings);
    struct outcome outcome;
    job.round = progress->visits;
    job.sides[0].synchronizes = progress->outcome.sides[0].synchronizes;
    campaign_admit(campaign, row->benchmark->module, NULL);
    uint64_t key = row->index * MOST_VISITS + job.round;
    if (campaign_measure(campaign, &job, key, &outcome, sweep->error) != STEP_DONE)
        return false;
    progress->visit_sizes[progress->visits++] = outcome.sides[0].times.count;
    if (job.round && outcome.state == ROW_MEASURED)
        outcome_absorb(campaign->arena, &progress->outcome, &outcome, 0);
    else
        progress->outcome = outcome;
    if (campaign->settings.stopping.criterion == STOP_PRECISION && row->device != NO_DEVICE)
        summarise(progress);
    return true;
}

static bool is_due(const struct row_progress *progress, unsigned round)
{
    switch (progress->revisit) {
    case IN_SECOND_PROCESS:
        return round == ROUNDS_A_PROCESS;
    case IN_EVERY_PROCESS:
        return round % ROUNDS_A_PROCESS == 0;
    case IN_EVERY_ROUND:
        return true;
    case NEVER:
        break;
    }
    return round == 0;
}

static bool follows_host(const struct row_progress *progress)
{
    return progress->revisit == IN_EVERY_PROCESS || progress->revisit == IN_EVERY_ROUND;
}

/* Gives the number of rows that it got through. */
static size_t run_round(struct sweep *sweep, unsigned round)
{
    if (round % ROUNDS_A_PROCESS == 0)
        campaign_fresh_worker(sweep->campaign);
    for (size_t i = 0; i < sweep->plan->row_count; i++)
        if (is_due(&sweep->rows[i], round) && !visit(sweep, i))
            return i;
    return sweep->plan->row_count;
}

static bool find_least_settled(const struct sweep *sweep, size_t *index)
{
    double worst = SETTLED_ERROR;
    for (size_t i = 0; i < sweep->plan->row_count; i++) {
        const struct row_progress *progress = &sweep->rows[i];
        if (follows_host(progress) && progress->visits < MOST_VISITS &&
            progress->mean_error > worst) {
            worst = progress->mean_error;
            *index = i;
        }
    }
    return worst > SETTLED_ERROR;
}

/* A last round's worth of visits goes to the rows whose means are least certain. Stalls of the host
 * then prove rare enough to leave out, and a slow path in the call recurs. */
static bool settle_means(struct sweep *sweep)
{
    size_t spare_visits = 0;
    for (size_t i = 0; i < sweep->plan->row_count; i++)
        spare_visits += follows_host(&sweep->rows[i]);
    for (size_t index = 0; spare_visits && find_least_settled(sweep, &index); spare_visits--)
        if (!visit(sweep, index))
            return false;
    return true;
}

static void record(const struct sweep *sweep, size_t index, struct result *result)
{
    const struct row_progress *progress = &sweep->rows[index];
    struct side_outcome kept = kept_samples(sweep->campaign->arena, progress);
    struct result_row *row =
        record_row(sweep->campaign, result, &sweep->plan->rows[index], &progress->outcome, &kept);
    row->stalled_samples = progress->outcome.sides[0].times.count - kept.times.count;
}

bool sweep_run(struct campaign *campaign, const struct plan *plan, struct result *result,
               struct error *error)
{
    struct sweep sweep = {campaign, plan,
                          ARENA_NEW(campaign->arena, struct row_progress, plan->row_count), error};
    size_t reached = run_round(&sweep, 0);
    bool complete = reached == plan->row_count;
    for (unsigned round = 1; round < ROUNDS && complete; round++)
        complete = run_round(&sweep, round) == reached;
    complete = complete && settle_means(&sweep);
    for (size_t i = 0; i < reached; i++)
        record(&sweep, i, result);
    return complete;
}

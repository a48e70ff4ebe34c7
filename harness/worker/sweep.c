#include "harness/worker/sweep.h"

#include "harness/worker/record.h"

enum { ROUNDS = 6, ROUNDS_A_PROCESS = 3, MOST_VISITS = 3 * ROUNDS };

/* A process's own offset, some tenths of a microsecond, matters to rows shorter than this. */
#define SHORT_ROW_SECONDS 100e-6

/* Without a stall, the rounds leave a mean's relative standard error at about 0.3%. */
#define SETTLED_ERROR 0.005

struct row_progress {
    struct outcome outcome; /* of all visits so far */
    unsigned visits;
    bool is_short;     /* never with NVBench's criteria, which take one visit */
    double mean_error; /* relative standard error */
};

struct sweep {
    struct campaign *campaign;
    const struct plan *plan;
    struct row_progress *rows;
    struct error *error;
};

static void summarise(struct row_progress *progress)
{
    const struct series *times = &progress->outcome.sides[0].times;
    struct arena scratch = {0};
    struct timing timing = timing_from_samples(&scratch, times->values, times->count);
    progress->is_short =
        progress->outcome.state == ROW_MEASURED && timing.median < SHORT_ROW_SECONDS;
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
    job.round = progress->visits++;
    job.sides[0].synchronizes = progress->outcome.sides[0].synchronizes;
    campaign_admit(campaign, row->benchmark->module, NULL);
    uint64_t key = row->index * MOST_VISITS + job.round;
    if (campaign_measure(campaign, &job, key, &outcome, sweep->error) != STEP_DONE)
        return false;
    if (job.round && outcome.state == ROW_MEASURED)
        outcome_absorb(campaign->arena, &progress->outcome, &outcome, 0);
    else
        progress->outcome = outcome;
    if (campaign->settings.stopping.criterion == STOP_PRECISION)
        summarise(progress);
    return true;
}

/* A short row is sampled once in each process. */
static bool follows_process(const struct sweep *sweep, size_t index)
{
    return sweep->plan->rows[index].device != NO_DEVICE && sweep->rows[index].is_short;
}

/* One that synchronises also follows the host's speed, which wanders from moment to moment, so it
 * is sampled briefly in every round. */
static bool follows_host(const struct sweep *sweep, size_t index)
{
    return follows_process(sweep, index) && sweep->rows[index].outcome.sides[0].synchronizes;
}

/* Gives the number of rows that it got through. */
static size_t run_round(struct sweep *sweep, unsigned round)
{
    bool new_process = round % ROUNDS_A_PROCESS == 0;
    if (new_process)
        campaign_fresh_worker(sweep->campaign);
    for (size_t i = 0; i < sweep->plan->row_count; i++) {
        bool due = !round || follows_host(sweep, i) || (new_process && follows_process(sweep, i));
        if (due && !visit(sweep, i))
            return i;
    }
    return sweep->plan->row_count;
}

static bool find_least_settled(const struct sweep *sweep, size_t *index)
{
    double worst = SETTLED_ERROR;
    for (size_t i = 0; i < sweep->plan->row_count; i++) {
        const struct row_progress *progress = &sweep->rows[i];
        if (follows_host(sweep, i) && progress->visits < MOST_VISITS &&
            progress->mean_error > worst) {
            worst = progress->mean_error;
            *index = i;
        }
    }
    return worst > SETTLED_ERROR;
}

/* One stall of the host can move a short row's mean by several percent. It looks just like a rare
 * slow path in the call, so it is not discarded: a last round's worth of visits goes to the rows
 * whose means are least certain. A stall then fades, and a slow path recurs. */
static bool settle_means(struct sweep *sweep)
{
    size_t spare_visits = 0;
    for (size_t i = 0; i < sweep->plan->row_count; i++)
        spare_visits += follows_host(sweep, i);
    for (size_t index = 0; spare_visits && find_least_settled(sweep, &index); spare_visits--)
        if (!visit(sweep, index))
            return false;
    return true;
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
    for (size_t i = 0; i < reached; i++) {
        const struct outcome *outcome = &sweep.rows[i].outcome;
        record_row(campaign, result, &plan->rows[i], outcome, outcome->sides);
    }
    return complete;
}

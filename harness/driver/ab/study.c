#include "harness/driver/ab/study.h"

#include "harness/worker/device/clock.h"

#include <string.h>

enum { MAX_PROCESSES = 100, JOBS_A_ROUND = 3 };

/* Starting a process costs about as much as this, so it is worth sampling in it as long. */
#define ROUND_SECONDS 0.25
#define LEAST_PAIR_SECONDS 0.006
#define MOST_PAIR_SECONDS 0.04

/* A budget may end before --hang-timeout does. A job that it cuts off counts as hung if it took
 * this much longer than the pair's earlier ones. */
#define HUNG_SECONDS 1.0
#define HUNG_FACTOR 5.0

/* The usual table of 28 rows stays inside ten seconds. */
#define AIM_SECONDS 9.2
#define AIM_ROWS 28.0

const struct result_pairing default_pairing_rule = {.confidence = 0.95, .min_effect = 0.005};

double study_default_aim(double start, size_t pair_count)
{
    return start + AIM_SECONDS * fmax(1, (double)pair_count / AIM_ROWS);
}

struct round {
    struct study *study;
    struct campaign *campaign;
    unsigned number;
    double pair_seconds;
    struct error *error;
};

/* In a round a pair may have a job together, then one for each side. */
static uint64_t job_key(const struct round *round, const struct pair *pair, int job)
{
    return ((uint64_t)pair->index * MAX_PROCESSES + round->number) * JOBS_A_ROUND + (uint64_t)job;
}

static enum step measure_each_alone(const struct round *round, struct pair *pair)
{
    struct outcome alone[2] = {0};
    for (int side = REF; side <= CMP; side++) {
        if (!pair->rows[side])
            continue;
        struct job job = plan_row_job(pair->rows[side], &round->campaign->settings);
        campaign_admit(round->campaign, pair->rows[side]->benchmark->module, NULL);
        enum step step = campaign_measure(round->campaign, &job, job_key(round, pair, 1 + side),
                                          &alone[side], round->error);
        if (step != STEP_DONE)
            return step;
    }
    pair->outcomes[REF] = alone[REF];
    pair->outcomes[CMP] = alone[CMP];
    pair->reached = pair->closed = true;
    return STEP_DONE;
}

static void blame_candidate(struct pair *pair, enum row_check check, const char *reason)
{
    pair->outcomes[CMP] = (struct outcome){.check = check};
    outcome_end(&pair->outcomes[CMP], ROW_ERROR, "with both sides in one process: %s", reason);
    pair->processes = 0;
}

/* A crash does not say whose it was, so each side is tried alone. Unless one is then found
 * wanting, or time runs out first, the candidate takes the blame: the row must not pass. */
static enum step find_culprit(const struct round *round, struct pair *pair,
                              const struct outcome *together)
{
    pair->processes = 0;
    pair->verdict = (struct paired_verdict){0};
    pair->reached = pair->closed = true;
    enum step step = measure_each_alone(round, pair);
    const struct outcome *outcomes = pair->outcomes;
    bool explained = outcomes[REF].state == ROW_ERROR || outcomes[CMP].state == ROW_ERROR ||
                     (together->state == ROW_SKIPPED &&
                      (outcomes[REF].state == ROW_SKIPPED || outcomes[CMP].state == ROW_SKIPPED));
    if (step != STEP_DONE || !explained)
        blame_candidate(pair, together->check, together->reason);
    return step;
}

static void add_process(struct arena *arena, struct pair *pair, const struct outcome *outcome)
{
    for (int side = REF; side <= CMP; side++) {
        struct outcome *all = &pair->outcomes[side];
        const struct side_outcome *latest = &outcome->sides[side];
        if (pair->reached) {
            outcome_absorb(arena, all, outcome, side);
        } else {
            *all = *outcome;
            all->sides[0] = *latest;
        }
        size_t count = pair->processes;
        *ARENA_APPEND(arena, pair->times[side], count) = latest->paired_time;
    }
    pair->processes++;
    pair->reached = true;
}

static struct job pair_job(const struct round *round, const struct pair *pair)
{
    struct job job = plan_row_job(pair->rows[REF], &round->campaign->settings);
    plan_row_to_job(pair->rows[CMP], &job.sides[CMP]);
    job.side_count = 2;
    job.round = round->number;
    job.pair_seconds = round->pair_seconds;
    job.own_copies =
        round->study->own_copies && !strcmp(job.sides[REF].module, job.sides[CMP].module);
    for (int side = REF; side <= CMP; side++)
        job.sides[side].synchronizes = pair->outcomes[side].sides[0].synchronizes;
    return job;
}

static enum step measure_pair(const struct round *round, struct pair *pair)
{
    if (!pair->rows[REF] || !pair->rows[CMP])
        return measure_each_alone(round, pair);
    struct job job = pair_job(round, pair);
    struct outcome outcome;
    double start = monotonic_seconds();
    campaign_admit(round->campaign, pair->rows[REF]->benchmark->module,
                   pair->rows[CMP]->benchmark->module);
    enum step step =
        campaign_measure(round->campaign, &job, job_key(round, pair, 0), &outcome, round->error);
    double seconds = monotonic_seconds() - start;
    if (step == STEP_OUT_OF_TIME && pair->reached &&
        seconds > HUNG_SECONDS + HUNG_FACTOR * pair->longest_job)
        blame_candidate(pair, CHECK_UNKNOWN, "hung until the budget ended");
    pair->longest_job = fmax(pair->longest_job, seconds);
    if (step != STEP_DONE)
        return step;
    if (outcome.state != ROW_MEASURED)
        return find_culprit(round, pair, &outcome);
    add_process(round->campaign->arena, pair, &outcome);
    pair->verdict = process_times_judge(pair->times[REF], pair->times[CMP], pair->processes,
                                        &round->study->rule);
    pair->closed = pair->verdict.status != TREND_UNDECIDED;
    return STEP_DONE;
}

static enum step run_round(struct round *round, size_t open)
{
    const struct study *study = round->study;
    round->pair_seconds =
        fmin(fmax(ROUND_SECONDS / (double)open, LEAST_PAIR_SECONDS), MOST_PAIR_SECONDS);
    campaign_fresh_worker(round->campaign);
    size_t done = 0;
    for (struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++) {
        if (pair->closed)
            continue;
        campaign_progress(round->campaign, "process %u [%zu/%zu] %s", round->number + 1, ++done,
                          open, plan_row_label(round->campaign->arena, pair_row(pair)));
        enum step step = measure_pair(round, pair);
        if (step != STEP_DONE)
            return step;
    }
    return STEP_DONE;
}

static size_t count_open(const struct study *study)
{
    size_t open = 0;
    for (size_t i = 0; i < study->count; i++)
        open += !study->pairs[i].closed;
    return open;
}

static bool run_rounds(struct study *study, struct campaign *campaign, struct error *error)
{
    struct round round = {.study = study, .campaign = campaign, .error = error};
    double last_seconds = 0;
    for (; round.number < MAX_PROCESSES && count_open(study); round.number++) {
        double start = monotonic_seconds();
        /* Processes count in twos, one for each load order. */
        if (round.number >= PAIRED_FIRST_LOOK && round.number % 2 == 0 &&
            start + 2 * last_seconds > study->aim)
            break;
        enum step step = run_round(&round, count_open(study));
        if (step != STEP_DONE)
            return step == STEP_OUT_OF_TIME;
        last_seconds = monotonic_seconds() - start;
    }
    return true;
}

bool study_run(struct study *study, struct campaign *campaign, struct error *error)
{
    if (!run_rounds(study, campaign, error))
        return false;
    for (struct pair *pair = study->pairs; pair < study->pairs + study->count; pair++)
        if (!pair->closed)
            pair->verdict = process_times_conclude(pair->times[REF], pair->times[CMP],
                                                   pair->processes, &study->rule);
    return true;
}

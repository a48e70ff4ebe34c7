#include "harness/worker/sweep.h"

#include "harness/worker/record.h"

enum { ROUNDS = 6, ROUNDS_A_PROCESS = 3 };

/* A process's own offset, some tenths of a microsecond, matters to rows shorter than this. */
#define SHORT_ROW_SECONDS 100e-6

/* A short row is sampled once in each process. One that synchronises also follows the host's
 * speed, which wanders from moment to moment, so it is sampled briefly in every round. */
static bool is_revisited(const struct campaign *campaign, const struct plan_row *row,
                         unsigned round, const struct outcome *outcome)
{
    const struct side_outcome *side = outcome->sides;
    return campaign->settings.stopping.criterion == STOP_PRECISION && row->device != NO_DEVICE &&
           outcome->state == ROW_MEASURED &&
           (side->synchronizes || round % ROUNDS_A_PROCESS == 0) &&
           timing_from_samples(campaign->arena, side->times.values, side->times.count).median <
               SHORT_ROW_SECONDS;
}

static bool measure(struct campaign *campaign, const struct plan_row *row, unsigned round,
                    struct outcome *all, struct error *error)
{
    struct job job = plan_row_job(row, &campaign->settings);
    struct outcome outcome;
    job.round = round;
    job.sides[0].synchronizes = all->sides[0].synchronizes;
    campaign_admit(campaign, row->benchmark->module, NULL);
    if (campaign_measure(campaign, &job, row->index * ROUNDS + round, &outcome, error) != STEP_DONE)
        return false;
    if (round && outcome.state == ROW_MEASURED)
        outcome_absorb(campaign->arena, all, &outcome, 0);
    else
        *all = outcome;
    return true;
}

/* Gives the number of rows that it got through. */
static size_t run_round(struct campaign *campaign, const struct plan *plan, unsigned round,
                        struct outcome *outcomes, struct error *error)
{
    for (size_t i = 0; i < plan->row_count; i++) {
        const struct plan_row *row = &plan->rows[i];
        if (round && !is_revisited(campaign, row, round, &outcomes[i]))
            continue;
        campaign_progress(campaign, "%s[%zu/%zu] %s", round ? "again " : "", i + 1, plan->row_count,
                          plan_row_label(campaign->arena, row));
        if (!measure(campaign, row, round, &outcomes[i], error))
            return i;
    }
    if ((round + 1) % ROUNDS_A_PROCESS == 0)
        campaign_fresh_worker(campaign);
    return plan->row_count;
}

bool sweep_run(struct campaign *campaign, const struct plan *plan, struct result *result,
               struct error *error)
{
    struct outcome *outcomes = ARENA_NEW(campaign->arena, struct outcome, plan->row_count);
    size_t reached = run_round(campaign, plan, 0, outcomes, error);
    bool complete = reached == plan->row_count;
    for (unsigned round = 1; round < ROUNDS && complete; round++)
        complete = run_round(campaign, plan, round, outcomes, error) == reached;
    for (size_t i = 0; i < reached; i++)
        record_row(campaign, result, &plan->rows[i], &outcomes[i], outcomes[i].sides);
    return complete;
}

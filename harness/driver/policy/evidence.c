#include "harness/driver/policy/evidence.h"

#include <math.h>

/* Without a budget, SAME means within the floor, but the floor counts only between these. */
#define FINEST_RESOLUTION 0.01
#define WIDEST_RESOLUTION 0.025

/* 19 of 20 normal values lie within this many standard deviations. */
#define FLOOR_DEVIATIONS 2

void evidence_take(struct evidence *evidence, int side, const struct visit *visit)
{
    for (enum timer metric = 0; metric <= TIMER_DEVICE; metric++) {
        const struct series *times = &visit->times[metric];
        if (times->count && (metric == TIMER_DEVICE || !visit->disturbed))
            evidence->tracks[metric].latest[side] =
                reduce_samples(times->values, times->count, visit->timer_step);
    }
    if (!evidence->work_hashes[side])
        evidence->work_hashes[side] = visit->work_hash;
    evidence->unheld |= !visit->held;
    evidence->timer_floor = visit->timer_floor;
}

/* A row is pooled by the reference's first time, so that it never moves to another pool. */
static double length_of(const struct track *track)
{
    return track->pairs->times[BY_TYPICAL][REF];
}

void evidence_pair(struct arena *arena, struct evidence *evidence,
                   struct spread_pool pools[AB_METRICS])
{
    for (enum timer metric = 0; metric <= TIMER_DEVICE; metric++) {
        struct track *track = &evidence->tracks[metric];
        if (track->latest[REF].mean > 0 && track->latest[CMP].mean > 0)
            *ARENA_APPEND(arena, track->pairs, track->count) =
                pair_visits(track->latest[REF], track->latest[CMP]);
        track->latest[REF] = track->latest[CMP] = (struct reduction){0};
        if (track->count)
            spread_add(&pools[metric], length_of(track), paired_spread(track->pairs, track->count));
    }
}

bool evidence_has_same_kernels(const struct evidence *evidence)
{
    return evidence->work_hashes[REF] && evidence->work_hashes[REF] == evidence->work_hashes[CMP];
}

static double resolution_for(struct ab_question question, double floor_share)
{
    const struct result_pairing *rule = question.rule;
    if (rule->resolution > 0)
        return rule->resolution;
    if (isfinite(question.budget))
        return question.budget + rule->tolerance;
    return fmax(fmin(fmax(floor_share, FINEST_RESOLUTION), WIDEST_RESOLUTION), rule->min_effect);
}

static struct ab_answer estimate_track(const struct track *track, const struct spread_pool *pool,
                                       struct ab_question question)
{
    const struct spread own = paired_spread(track->pairs, track->count);
    const struct spread others = spread_of_others(pool, length_of(track), own);
    const double floor = FLOOR_DEVIATIONS * sqrt((own.squares + others.squares) /
                                                 (double)(own.degrees + others.degrees));
    const double resolution = resolution_for(question, floor);
    const struct paired_rule rule = {
        1 - question.rule->confidence, (double)question.rule->table_rows,
        fmin(resolution, question.budget + question.rule->tolerance), others};
    return (struct ab_answer){.found = paired_estimate(track->pairs, track->count, &rule),
                              .pairs = track->pairs,
                              .floor = floor * length_of(track),
                              .resolution = resolution};
}

static struct estimate scaled(struct estimate estimate, double share)
{
    return (struct estimate){share * estimate.change, share * estimate.low, share * estimate.high};
}

/* A held call's event time is its device time plus an overhead. Where both sides launch the same
 * kernels, that overhead differs only by the offset between processes, from which device time is
 * free. The event times must still agree with it, within their interval and half a timer floor. */
static void estimate_by_parts(const struct evidence *evidence,
                              const struct spread_pool pools[AB_METRICS],
                              struct ab_question question, struct ab_answer *answer)
{
    const struct track *traced = &evidence->tracks[TIMER_DEVICE];
    struct paired_estimate *whole = &answer->found;
    if (evidence->unheld || !evidence_has_same_kernels(evidence) || !traced->count ||
        whole->has_outliers)
        return;
    const struct paired_estimate part =
        estimate_track(traced, &pools[TIMER_DEVICE], question).found;
    const struct estimate alone = scaled(part.alone, part.ref / whole->ref);
    answer->by_parts =
        whole->alone.low <= alone.change && alone.change <= whole->alone.high &&
        fabs(whole->alone.change - alone.change) * whole->ref <= evidence->timer_floor / 2 &&
        alone.high - alone.low < whole->alone.high - whole->alone.low;
    if (answer->by_parts) {
        whole->alone = alone;
        whole->estimate = scaled(part.estimate, part.ref / whole->ref);
    }
}

struct ab_answer evidence_answer(const struct evidence *evidence,
                                 const struct spread_pool pools[AB_METRICS],
                                 struct ab_question question)
{
    const struct track *track = &evidence->tracks[question.metric];
    if (!track->count)
        return (struct ab_answer){.found.estimate = {NAN, -INFINITY, INFINITY}};
    struct ab_answer answer = estimate_track(track, &pools[question.metric], question);
    if (question.metric == TIMER_CALL)
        estimate_by_parts(evidence, pools, question, &answer);
    answer.decision = decide(answer.found.estimate, question.budget, question.rule->tolerance);
    answer.trend = trend_of(answer.found.estimate, answer.resolution, question.rule->min_effect);
    return answer;
}

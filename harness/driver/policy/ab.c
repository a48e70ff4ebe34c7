#include "harness/driver/policy/ab.h"

#include <math.h>
#include <stdlib.h>

/* How long a user will wait for rows that stay undecided: the usual table takes under ten seconds.
 */
#define AIM_SECONDS 9.2
#define AIM_ROWS 28.0
/* Device time is asked for to see small changes, so it gets this many times the seconds, and the
 * processes where long rows use those up. */
enum { DEVICE_TIME_PATIENCE = 3 };

/* The least that a visit samples. It meets a slow path of 1 call in 50 if that is periodic. */
enum { SHORT_CALL_SAMPLES = 64, LONG_CALL_SAMPLES = 4, SAMPLE_MULTIPLE = 16 };
#define VISIT_SECONDS 0.003

/* Multiples of that. Where a second visit may clear a row, the two meet a random slow path 98 times
 * in 100. A program with few open rows spends more on each, since its start costs the same. */
#define CLEARING_EFFORT 2.0
#define MOST_EFFORT 4.0
#define FEW_ROWS 14.0

/* Past the aim, a row that would fail gets this many times the processes that SLOW needs. */
enum { OVERTIME = 6 };

/* A short call may take dozens of processes to be clear. From this one on, it need only be no
 * suspect. */
enum { FIRST_ACQUITTAL = 3 };

/* One metric of one row. */
struct track {
    struct visit_pair *pairs;
    size_t count;
    struct reduction waiting; /* the first side's, until the second has had its visit */
    bool closed;
    struct paired_estimate estimate; /* once closed */
};

struct ab_program {
    struct spread_pool pools[AB_METRICS];
    size_t open_rows;
};

struct ab_progress {
    struct ab_row row;
    struct ab_program *program;
    struct track tracks[AB_METRICS];
    uint64_t work[2];
    int first_side;
    unsigned visits;
    bool open, spoilt;
};

struct ab_state {
    struct policy policy;
    struct arena *arena;
    struct ab_settings settings;
    double row_error; /* one metric's share of the table's */
    size_t least_processes;
    size_t tracks_over; /* proven to be over their budgets */
    struct ab_progress *rows;
    size_t row_count;
    unsigned short random[3];
    unsigned passes; /* begun */
    struct order *orders;
    size_t order_count, orders_taken;
    double seconds, pass_seconds;
    double longest_visit, earlier_visit; /* of this pass; the mean of the one before */
};

double ab_default_aim(size_t row_count, bool by_device_time)
{
    return AIM_SECONDS * (by_device_time ? DEVICE_TIME_PATIENCE : 1) *
           fmax(1, (double)row_count / AIM_ROWS);
}

/* ---- Deciding ---- */

/* Processes differ by a fixed time whatever they run, so short rows are resolved less finely. */
static struct paired_rule rule_for(const struct ab_state *state, const struct track *track,
                                   enum timer metric)
{
    const struct result_pairing *asked = &state->settings.rule;
    struct paired_rule rule = {state->row_error, asked->min_effect, asked->resolution};
    if (rule.resolution > 0)
        return rule;
    double ref = 0;
    for (size_t i = 0; i < track->count; i++)
        ref += track->pairs[i].typical[REF] / (double)track->count;
    double finest = metric == TIMER_DEVICE ? 0.2e-6 : 0.5e-6;
    rule.resolution =
        fmax(fmin(fmax(finest / ref, 0.01), PAIRED_WIDEST_RESOLUTION), rule.min_effect);
    return rule;
}

static bool is_open(const struct ab_state *state, const struct ab_progress *row, enum timer metric)
{
    if (row->tracks[metric].closed || row->spoilt)
        return false;
    bool stands_in = metric == TIMER_CALL && state->passes && !row->tracks[TIMER_DEVICE].count;
    return state->settings.judged[metric] || stands_in;
}

static bool does_same_work(const struct ab_progress *row)
{
    return row->work[REF] && row->work[REF] == row->work[CMP];
}

/* Counts the open tracks that are over their budgets if each may err `company` times as often. */
static size_t count_over(const struct ab_state *state, size_t company, bool close)
{
    size_t count = 0;
    for (struct ab_progress *row = state->rows; row < state->rows + state->row_count; row++) {
        for (enum timer metric = 0; metric <= TIMER_DEVICE && row->open; metric++) {
            struct track *track = &row->tracks[metric];
            if (!is_open(state, row, metric) || !track->count)
                continue;
            struct paired_rule rule = rule_for(state, track, metric);
            rule.error *= (double)company;
            bool over = paired_prove_over(track->pairs, track->count, &rule,
                                          row->row.budgets[metric], &track->estimate);
            track->closed = over && close;
            count += over;
        }
    }
    return count;
}

/* Benjamini and Hochberg's rule: k rows are over their budgets if each is at k times its share of
 * the error. An unchanged table fails no more often, and a broad slowdown is shown sooner. */
static void close_rows_over_budget(struct ab_state *state)
{
    size_t company = state->tracks_over + state->order_count;
    for (size_t found = 0; company > state->tracks_over;
         company = (size_t)fmin((double)found, 0.9 * (double)company)) {
        found = state->tracks_over + count_over(state, company, false);
        if (found >= company) {
            state->tracks_over += count_over(state, company, true);
            return;
        }
    }
}

/* Whether a row that is SLOW or undecided is placed well enough against its budget. An undecided
 * one may get a better estimate. */
static bool settles_budget(const struct ab_state *state, const struct ab_progress *row,
                           enum timer metric, struct paired_estimate *estimate)
{
    const struct track *track = &row->tracks[metric];
    struct paired_rule rule = rule_for(state, track, metric);
    /* A table is wrongly passed only if its slow row is, so rows need not share this error. Only
     * one end of the interval can wrongly pass a row, so each end has all of it. */
    rule.error = fmin(2 * (1 - state->settings.rule.confidence), 1);
    struct spread pooled = spread_near(&row->program->pools[metric], estimate->ref);
    struct paired_estimate early = paired_early_look(track->pairs, track->count, &rule, pooled);
    double change = paired_change(early);
    double budget = row->row.budgets[metric];
    if (estimate->trend == TREND_SLOW)
        return early.low > budget || early.high < budget ||
               early.high - early.low < rule.resolution;

    bool clear = early.high < budget && (track->count > 1 || does_same_work(row));
    bool acquitted = track->count >= FIRST_ACQUITTAL && early.high + fmax(change, 0) < 2 * budget;
    if (clear && ((early.low <= 0 && early.high >= 0) || fabs(change) < rule.resolution))
        early.trend = TREND_SAME;
    if (clear || acquitted || isinf(estimate->high))
        *estimate = early;
    return clear || acquitted;
}

/* Gives the estimate, and whether it answers the question. */
static bool look(const struct ab_state *state, const struct ab_progress *row, enum timer metric,
                 bool last, struct paired_estimate *estimate)
{
    const struct track *track = &row->tracks[metric];
    struct paired_rule rule = rule_for(state, track, metric);
    *estimate = paired_look(track->pairs, track->count, &rule, last);
    if (!state->settings.stop_at_budget)
        return estimate->trend != TREND_UNDECIDED;
    return estimate->trend == TREND_SAME || estimate->trend == TREND_FAST ||
           settles_budget(state, row, metric, estimate);
}

static bool deserves_more(const struct ab_state *state, const struct ab_progress *row,
                          enum timer metric)
{
    const struct track *track = &row->tracks[metric];
    /* A metric may be missing from a visit, but not from most. */
    if (state->passes >= PAIRED_MOST_PROCESSES || state->passes > 2 * track->count)
        return false;
    size_t patience = metric == TIMER_DEVICE ? DEVICE_TIME_PATIENCE : 1;
    /* Stop at the end of the pass that is nearest to the aim. */
    if (track->count < patience * state->least_processes ||
        state->seconds + state->pass_seconds / 2 < state->settings.aim_seconds)
        return true;
    struct paired_rule rule = rule_for(state, track, metric);
    return track->count < OVERTIME * state->least_processes &&
           paired_looks_over(track->pairs, track->count, &rule, row->row.budgets[metric]);
}

/* Whether the row stays open. */
static bool review(const struct ab_state *state, struct ab_progress *row)
{
    bool open = false;
    for (enum timer metric = 0; metric <= TIMER_DEVICE; metric++) {
        struct track *track = &row->tracks[metric];
        if (!is_open(state, row, metric))
            continue;
        track->closed = !track->count || look(state, row, metric, false, &track->estimate);
        if (!track->closed && !deserves_more(state, row, metric)) {
            look(state, row, metric, true, &track->estimate);
            track->closed = true;
        }
        open |= !track->closed;
    }
    return open;
}

/* ---- Ordering visits ---- */

/* Of two processes on one GPU, one runs some kernels more slowly, probably by where its memory
 * lies. Event time follows the host as well, and gains more from taking turns at each row. */
static bool sides_run_alone(const struct ab_state *state)
{
    return !state->settings.judged[TIMER_CALL];
}

static struct order order_for(const struct ab_state *state, const struct ab_progress *row, int side)
{
    struct order order = {.row = (size_t)(row - state->rows),
                          .side = side,
                          .process = state->passes,
                          .alone = sides_run_alone(state),
                          .thorough = !state->passes,
                          .traced = !state->passes || is_open(state, row, TIMER_DEVICE)};
    if (row->spoilt)
        return order;
    double effort = fmin(fmax(FEW_ROWS / (double)row->program->open_rows, 1), MOST_EFFORT);
    if (state->settings.stop_at_budget && state->passes)
        effort = does_same_work(row) ? 1 : fmax(effort, state->passes == 1 ? CLEARING_EFFORT : 1);
    order.seconds = effort * VISIT_SECONDS;
    unsigned asked = state->settings.min_samples;
    double samples = fmax(effort * SHORT_CALL_SAMPLES, asked);
    order.samples = SAMPLE_MULTIPLE * (unsigned)ceil(samples / SAMPLE_MULTIPLE);
    order.least_samples = asked ? asked : LONG_CALL_SAMPLES;
    if (!is_open(state, row, TIMER_DEVICE))
        return order;
    order.traced_samples = order.samples;
    if (!is_open(state, row, TIMER_CALL))
        order.samples = (unsigned)fmax(SAMPLE_MULTIPLE, asked);
    return order;
}

/* Orders one side's turn and then the other's, from `first` on. Gives the row after them. */
static struct ab_progress *order_turns(struct ab_state *state, struct ab_progress *first)
{
    struct ab_progress *end = first + 1;
    while (sides_run_alone(state) && end < state->rows + state->row_count &&
           end->program == first->program)
        end++;
    /* Each side goes first once in every two passes. */
    first->first_side = state->passes % 2 ? !first->first_side : erand48(state->random) < 0.5;
    for (int turn = 0; turn < 2; turn++) {
        for (const struct ab_progress *row = first; row < end; row++) {
            int side = first->first_side ^ turn;
            if (row->open && row->row.has_side[side])
                state->orders[state->order_count++] = order_for(state, row, side);
        }
    }
    return end;
}

static size_t next_pass(struct policy *policy, const struct order **orders)
{
    struct ab_state *state = (struct ab_state *)policy;
    struct ab_progress *end = state->rows + state->row_count;
    if (state->settings.stop_at_budget)
        close_rows_over_budget(state);
    for (struct ab_progress *row = state->rows; row < end && state->passes; row++) {
        if (row->open && !review(state, row)) {
            row->open = false;
            row->program->open_rows--;
        }
    }
    state->earlier_visit = state->passes ? state->pass_seconds / (double)state->order_count : NAN;
    state->order_count = state->orders_taken = 0;
    for (struct ab_progress *row = state->rows; row < end;)
        row = order_turns(state, row);
    state->pass_seconds = state->longest_visit = 0;
    state->passes++;
    *orders = state->orders;
    return state->order_count;
}

static void take_visit(struct policy *policy, const struct order *order, const struct visit *visit)
{
    struct ab_state *state = (struct ab_state *)policy;
    state->seconds += visit->seconds;
    state->pass_seconds += visit->seconds;
    state->orders_taken++;
    state->longest_visit = fmax(state->longest_visit, visit->seconds);

    struct ab_progress *row = &state->rows[order->row];
    row->spoilt |= visit->state != ROW_MEASURED;
    if (visit->work_identity)
        row->work[order->side] = visit->work_identity;
    bool first = row->visits++ % 2 == 0;
    for (enum timer metric = 0; metric <= TIMER_DEVICE && !row->spoilt; metric++) {
        struct track *track = &row->tracks[metric];
        const struct series *times = &visit->times[metric];
        struct reduction earlier = track->waiting;
        struct reduction latest = reduce_samples(times->values, times->count, visit->timer_step);
        track->waiting = latest;
        if (first || track->closed || !isfinite(earlier.mean + latest.mean))
            continue;
        struct visit_pair pair =
            order->side == CMP ? pair_visits(earlier, latest) : pair_visits(latest, earlier);
        *ARENA_APPEND(state->arena, track->pairs, track->count) = pair;
        spread_add(&row->program->pools[metric], pair.typical[REF],
                   log((double)pair.typical[CMP] / pair.typical[REF]));
    }
}

struct policy *ab_policy(struct arena *arena, const struct ab_settings *settings,
                         const struct ab_row *rows, size_t row_count)
{
    struct ab_state *state = ARENA_NEW(arena, struct ab_state, 1);
    double metrics = settings->judged[TIMER_CALL] && settings->judged[TIMER_DEVICE] ? 2 : 1;
    double table_rows =
        fmax((double)(settings->rule.table_rows ? settings->rule.table_rows : row_count), 1);
    *state = (struct ab_state){
        .policy = {next_pass, take_visit},
        .arena = arena,
        .earlier_visit = NAN,
        .settings = *settings,
        .row_error = (1 - settings->rule.confidence) / (metrics * table_rows),
        .rows = ARENA_NEW(arena, struct ab_progress, row_count),
        .row_count = row_count,
        .orders = ARENA_NEW(arena, struct order, 2 * row_count),
    };
    state->least_processes = paired_least_processes(state->row_error);
    for (int i = 0; i < 3; i++)
        state->random[i] = (unsigned short)(settings->seed >> 16 * i);

    struct ab_program *program = NULL;
    for (size_t i = 0; i < row_count; i++) {
        if (!program || rows[i].program != rows[i - 1].program)
            program = ARENA_NEW(arena, struct ab_program, 1);
        program->open_rows++;
        bool one_sided = !rows[i].has_side[REF] || !rows[i].has_side[CMP];
        state->rows[i] = (struct ab_progress){
            .row = rows[i], .program = program, .open = true, .spoilt = one_sided};
    }
    return &state->policy;
}

/* ---- Answers ---- */

struct ab_outcome ab_outcome(const struct policy *policy, struct arena *arena, size_t row,
                             enum timer metric)
{
    const struct ab_state *state = (const struct ab_state *)policy;
    const struct track *track = &state->rows[row].tracks[metric];
    struct ab_outcome outcome = {
        .estimate = {.ref = NAN, .cmp = NAN, .low = -INFINITY, .high = INFINITY}};
    if (state->rows[row].spoilt || !track->count)
        return outcome;
    outcome.estimate = track->estimate;
    if (!track->closed)
        look(state, &state->rows[row], metric, true, &outcome.estimate);
    for (int side = REF; side <= CMP; side++) {
        double *typicals = ARENA_NEW(arena, double, track->count);
        double *means = ARENA_NEW(arena, double, track->count);
        for (size_t i = 0; i < track->count; i++) {
            typicals[i] = track->pairs[i].typical[side];
            means[i] = track->pairs[i].mean[side];
        }
        outcome.typicals[side] = typicals;
        outcome.means[side] = means;
    }
    return outcome;
}

double ab_seconds_left(const struct policy *policy)
{
    const struct ab_state *state = (const struct ab_state *)policy;
    double taken = (double)state->orders_taken;
    double orders = (double)state->order_count;
    /* The longest visit, which started a worker, says little about the others. */
    double visit = taken > 1 ? (state->pass_seconds - state->longest_visit) / (taken - 1)
                             : state->earlier_visit;
    double rest = (orders - taken) * visit;
    /* Once rows may close, about half of them do in each pass, which adds up to one more. */
    double certain = state->settings.stop_at_budget ? 1 : PAIRED_FIRST_INTERVAL;
    double passes = fmax(certain - state->passes, 0) + 1;
    return state->passes && !state->order_count ? 0 : rest + passes * (state->pass_seconds + rest);
}

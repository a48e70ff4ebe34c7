#include "harness/driver/policy/ab.h"

#include "harness/protocol/elements.h"

#include <math.h>

/* How much a visit samples, as in struct request. */
struct effort {
    unsigned samples, least_samples;
    double seconds;
};

/* The first look at a row must meet a slow path. 160 samples meet one of 1 call in 50 in 96 visits
 * of 100, and 0.1 s of calls of 1 ms meet one of 1 call in 25 in 98. */
static const struct effort close_look = {160, 4, 0.1};
/* A long call of the same kernels can only have other arguments, other data or a slower host. */
static const struct effort short_look = {160, 2, 0.003};
/* After that, what is left to average is the offset between processes. */
static const struct effort next_look = {64, 4, 0.003};
/* A long call that follows the host needs time for several turns. */
static const struct effort long_turns = {64, 4, 0.03};
/* Enough to know a call's kernels, and their time within about 1%. */
static const struct effort kernel_look = {16, 2, 0.003};

/* A row that only lacks a label is given up after this many processes, which is enough for most.
 * It gets three times as many if it shows signs of a change or cannot be traced. An open budget,
 * --resolution and --budget all lift the limit. */
enum { LABEL_PROCESSES = 10 };

/* Where each process lands in one of two speed modes, one pair in four hides a slowdown, and three
 * pairs in a row do so once in 64. Only a row that runs the same kernels may close sooner. */
enum { LEAST_PROCESSES = 3 };

struct ab_progress {
    struct ab_row row;
    struct evidence evidence;
    struct ab_answer answers[AB_METRICS];
    bool open[AB_METRICS];
    bool ended[2]; /* the side is missing, was skipped or failed; there is then no second pass */
    bool is_long;
};

struct ab_state {
    struct policy policy;
    struct arena *arena;
    struct ab_settings settings;
    struct ab_progress *rows;
    size_t row_count;
    unsigned pass;
    size_t first, end; /* the rows of the program at hand */
    enum { STEP_TRACE, STEP_TIME, STEP_REVIEW } step;
    struct request *requests;
    size_t request_count;
};

static bool is_open(const struct ab_progress *row)
{
    return row->open[TIMER_CALL] || row->open[TIMER_DEVICE];
}

static bool is_unpaired(const struct ab_progress *row)
{
    return row->ended[REF] || row->ended[CMP];
}

/* Whether the side has given the metric in this pass. */
static bool has_given(const struct ab_progress *row, enum timer metric, int side)
{
    return row->evidence.tracks[metric].latest[side].mean > 0;
}

/* ---- Closing rows ---- */

/* Event time stands in for a device time that the row does not have. */
static bool is_judged(const struct ab_state *state, const struct ab_progress *row,
                      enum timer metric)
{
    return state->settings.judged[metric] ||
           (metric == TIMER_CALL && !row->evidence.tracks[TIMER_DEVICE].count &&
            !has_given(row, TIMER_DEVICE, CMP));
}

static bool needs_more(const struct ab_state *state, const struct ab_progress *row,
                       const struct ab_answer *answer)
{
    const struct ab_settings *settings = &state->settings;
    const unsigned passes = state->pass + 1;
    /* A metric may be missing from a visit, but not from most. */
    if (passes >= PAIRED_MOST_PROCESSES || passes > 2 * answer->found.processes)
        return false;
    if (passes < LEAST_PROCESSES && !evidence_has_same_kernels(&row->evidence))
        return true;
    if (answer->decision != DECISION_UNDER)
        return answer->decision == DECISION_OPEN;

    /* A small change that is SAME by its size may yet be shown to be real. */
    const struct estimate alone = answer->found.alone;
    const bool may_have_changed =
        alone.low > settings->rule.min_effect || alone.high < -settings->rule.min_effect;
    if (answer->trend == TREND_SAME)
        return may_have_changed && !settings->stop_at_budget && passes < LABEL_PROCESSES;
    const bool needs_longer =
        may_have_changed || answer->found.has_outliers || !row->row.known.traceable;
    return answer->trend == TREND_UNDECIDED &&
           (passes < LABEL_PROCESSES * (needs_longer ? 3 : 1) || settings->has_time_limit ||
            settings->rule.resolution > 0);
}

static void review_row(const struct ab_state *state, struct ab_progress *row,
                       const struct spread_pool pools[AB_METRICS])
{
    for (enum timer metric = 0; metric <= TIMER_DEVICE; metric++) {
        const bool judged = is_judged(state, row, metric);
        if (judged && !row->open[metric])
            continue;
        const struct ab_question question = {metric, row->row.budgets[metric],
                                             &state->settings.rule};
        row->answers[metric] = evidence_answer(&row->evidence, pools, question);
        row->open[metric] = judged && needs_more(state, row, &row->answers[metric]);
    }
}

static void review_program(struct ab_state *state)
{
    struct spread_pool pools[AB_METRICS] = {0};
    struct ab_progress *const end = state->rows + state->end;
    for (struct ab_progress *row = state->rows + state->first; row < end; row++) {
        if (is_unpaired(row))
            row->evidence = (struct evidence){0};
        evidence_pair(state->arena, &row->evidence, pools);
    }
    for (struct ab_progress *row = state->rows + state->first; row < end; row++)
        if (is_open(row))
            review_row(state, row, pools);
}

/* ---- Asking for visits ---- */

/* Of two processes on one GPU, one runs some kernels more slowly, probably by where its memory
 * lies. Event time follows the host as well, and gains more from short turns. */
static bool sides_run_alone(const struct ab_state *state)
{
    const struct ab_row *row = &state->rows[state->first].row;
    return row->exclusive || (!state->settings.judged[TIMER_CALL] && row->known.traceable);
}

static const struct effort *effort_for(const struct ab_state *state, const struct ab_progress *row,
                                       enum timer metric)
{
    if (!row->open[metric] || !is_judged(state, row, metric))
        return &kernel_look;
    /* Only a trace tells whether the kernels differ. So the close look comes in the first pass for
     * event time, and in the second for device time. */
    const bool is_first = state->pass == (metric == TIMER_DEVICE);
    if ((is_first && !evidence_has_same_kernels(&row->evidence)) ||
        row->answers[metric].found.has_outliers)
        return &close_look;
    if (!state->pass)
        return &short_look;
    return row->row.known.traceable ? &next_look : &long_turns;
}

static bool needs_trace(const struct ab_state *state, const struct ab_progress *row)
{
    return row->row.known.traceable &&
           (!state->pass || row->open[TIMER_DEVICE] || row->answers[TIMER_CALL].by_parts);
}

/* A long call has had its event times from the trace, unless it calls for a closer look. */
static bool needs_timing(const struct ab_state *state, const struct ab_progress *row, int side)
{
    if (is_unpaired(row))
        return !state->pass && !has_given(row, TIMER_CALL, side);
    if (state->pass && !row->open[TIMER_CALL])
        return false;
    return !has_given(row, TIMER_CALL, REF) || !has_given(row, TIMER_CALL, CMP) ||
           effort_for(state, row, TIMER_CALL) == &close_look;
}

/* Only such calls gain from short turns, for which both sides' data must fit at once. */
static bool follows_the_host(const struct ab_progress *row)
{
    return !row->row.known.traceable || (row->evidence.unheld && !row->is_long);
}

static void add_request(struct ab_state *state, const struct ab_progress *row, int side)
{
    const bool traced = state->step == STEP_TRACE;
    if (!is_open(row) || row->ended[side] ||
        !(traced ? needs_trace(state, row) : needs_timing(state, row, side)))
        return;
    const bool is_first_visit = !state->pass && traced == row->row.known.traceable;
    const struct effort *effort = effort_for(state, row, traced ? TIMER_DEVICE : TIMER_CALL);
    const unsigned asked = state->settings.min_samples;
    const bool one_sided = !row->row.has_side[!side];
    state->requests[state->request_count++] =
        (struct request){.row = (size_t)(row - state->rows),
                         .side = side,
                         .process = state->pass,
                         .alone = sides_run_alone(state),
                         .in_turns = !traced && !is_unpaired(row) && follows_the_host(row) &&
                                     !sides_run_alone(state),
                         .thorough = is_first_visit,
                         .extra_times = !state->pass && !has_given(row, TIMER_CALL, side),
                         .traced = traced,
                         .samples = one_sided ? 0 : (unsigned)fmax(effort->samples, asked),
                         .least_samples = asked ? asked : effort->least_samples,
                         .seconds = effort->seconds};
}

/* Sides that run alone take one turn each at a whole program, and others one at each row. */
static void add_requests(struct ab_state *state)
{
    const size_t stride = sides_run_alone(state) ? state->end - state->first : 1;
    for (size_t start = state->first; start < state->end; start += stride) {
        /* Each side goes first once in every two passes. */
        const uint64_t draw = random_bits(state->settings.seed + state->pass / 2, start);
        const int first_side = (int)((draw + state->pass) % 2);
        for (int turn = 0; turn < 2; turn++)
            for (size_t row = start; row < start + stride; row++)
                add_request(state, &state->rows[row], first_side ^ turn);
    }
}

static size_t count_open(const struct ab_state *state, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t row = first; row < end; row++)
        count += is_open(&state->rows[row]);
    return count;
}

/* Gives false once no row is open. */
static bool begin_next_program(struct ab_state *state)
{
    state->first = state->end;
    if (state->first == state->row_count) {
        state->first = state->policy.rows_done = 0;
        state->policy.rows_due = count_open(state, 0, state->row_count);
        state->pass++;
    }
    for (state->end = state->first; state->end < state->row_count; state->end++)
        if (state->rows[state->end].row.known.program !=
            state->rows[state->first].row.known.program)
            break;
    return state->policy.rows_due > 0;
}

static size_t next_requests(struct policy *policy, const struct request **requests)
{
    struct ab_state *state = (struct ab_state *)policy;
    *requests = state->requests;
    for (state->request_count = 0; !state->request_count; state->step = (state->step + 1) % 3) {
        if (state->step == STEP_TRACE && !begin_next_program(state))
            return 0;
        if (state->step != STEP_REVIEW) {
            add_requests(state);
            continue;
        }
        const size_t reviewed = count_open(state, state->first, state->end);
        if (reviewed)
            review_program(state);
        policy->rows_done += reviewed;
    }
    return state->request_count;
}

static void take_visit(struct policy *policy, const struct request *request,
                       const struct visit *visit)
{
    struct ab_progress *row = &((struct ab_state *)policy)->rows[request->row];
    const struct series *times = &visit->times[TIMER_CALL];
    row->ended[request->side] |= visit->state != ROW_MEASURED;
    if (visit->state == ROW_MEASURED)
        evidence_take(&row->evidence, request->side, visit);
    if (request->traced && times->count)
        row->is_long |= times->values[times->count - 1] > SHORT_CALL_SECONDS;
}

struct policy *ab_policy(struct arena *arena, const struct ab_settings *settings,
                         const struct ab_row *rows, size_t row_count)
{
    struct ab_state *state = ARENA_NEW(arena, struct ab_state, 1);
    *state = (struct ab_state){
        .policy = {next_requests, take_visit, .rows_due = row_count},
        .arena = arena,
        .settings = *settings,
        .rows = ARENA_NEW(arena, struct ab_progress, row_count),
        .row_count = row_count,
        .requests = ARENA_NEW(arena, struct request, 2 * row_count),
    };
    struct result_pairing *rule = &state->settings.rule;
    const size_t metrics = settings->judged[TIMER_CALL] && settings->judged[TIMER_DEVICE] ? 2 : 1;
    rule->table_rows = metrics * (rule->table_rows ? rule->table_rows : row_count);
    for (size_t i = 0; i < row_count; i++)
        state->rows[i] =
            (struct ab_progress){.row = rows[i],
                                 .open = {true, true},
                                 .ended = {!rows[i].has_side[REF], !rows[i].has_side[CMP]}};
    return &state->policy;
}

/* ---- Answers ---- */

void ab_finish(struct policy *policy)
{
    review_program((struct ab_state *)policy);
}

const struct ab_answer *ab_answer(const struct policy *policy, size_t row, enum timer metric)
{
    static const struct ab_answer none = {.found.estimate = {NAN, -INFINITY, INFINITY}};
    const struct ab_progress *progress = &((const struct ab_state *)policy)->rows[row];
    return is_unpaired(progress) ? &none : &progress->answers[metric];
}

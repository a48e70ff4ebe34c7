#include "harness/driver/tune/explore.h"

#include "results/statistics/reduction.h"

#include <math.h>

static const struct request efforts[] = {
    [EFFORT_QUICK] = {.samples = 16, .least_samples = 3, .seconds = 1e-3},
    [EFFORT_CAREFUL] = {
        .samples = 64, .least_samples = 8, .seconds = 4e-3, .thorough = true, .extra_times = true}};

static struct time_reading replay(void *context, const struct setting *setting, size_t row,
                                  enum effort effort)
{
    struct exploration *own = context;
    if (own->replayed < own->reading_count)
        return own->readings[own->replayed++];
    own->request = efforts[effort];
    own->request.row = row;
    own->setting = *setting;
    return (struct time_reading){.state = READING_STOPPED};
}

static size_t next_reading(struct policy *policy, const struct request **requests)
{
    struct exploration *own = (struct exploration *)policy;
    struct arena scratch = {0};
    own->replayed = 0;
    own->found = search_settings(&scratch, own->space, own->current, own->hint, &own->stopwatch);
    arena_free(&scratch);
    *requests = &own->request;
    return own->found.end == SEARCH_STOPPED;
}

static void take_reading(struct policy *policy, const struct request *request,
                         const struct visit *visit)
{
    static const enum reading_state states[] = {[ROW_MEASURED] = READING_TIMED,
                                                [ROW_SKIPPED] = READING_SKIPPED,
                                                [ROW_ERROR] = READING_WRONG};
    struct exploration *own = (struct exploration *)policy;
    const struct series *times = &visit->times[TIMER_CALL];
    struct reduction reduced = reduce_samples(times->values, times->count, visit->timer_step);
    /* Samples that all fall on one step of the timer are still uncertain. */
    double error = fmax(reduced.error, visit->timer_step / sqrt(12.0 * (double)times->count));
    *ARENA_APPEND(own->arena, own->readings, own->reading_count) =
        (struct time_reading){states[visit->state], reduced.typical, error};
    own->unchecked |= visit->check == CHECK_UNCHECKED;
    own->skipped[request->row] |=
        visit->state == ROW_SKIPPED && settings_equal(&own->setting, own->current);
    if (visit->state == ROW_ERROR && !own->fault) {
        own->fault = arena_text(own->arena, visit->reason);
        own->faulty = own->setting;
        own->faulty_row = request->row;
    }
}

struct exploration *explore_cell(struct arena *arena, const struct space *space,
                                 const struct setting *current, const struct setting *hint,
                                 size_t row_count, double min_effect)
{
    struct exploration *own = ARENA_NEW(arena, struct exploration, 1);
    *own = (struct exploration){.policy = {.next = next_reading, .take = take_reading},
                                .arena = arena,
                                .space = space,
                                .current = current,
                                .hint = hint,
                                .stopwatch = {replay, own, row_count, min_effect},
                                .skipped = ARENA_NEW(arena, bool, row_count)};
    return own;
}

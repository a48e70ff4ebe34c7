#include "harness/driver/tune/search.h"

#include <math.h>

enum { FINALISTS = 3 };

struct candidate {
    struct setting setting;
    double score; /* the mean logarithm of its times; infinite once it is dropped */
    bool careful;
};

struct search {
    struct arena *arena;
    const struct space *space;
    const struct stopwatch *stopwatch;
    struct time_reading *baseline; /* the current setting's, for each row */
    struct candidate *candidates;  /* the current setting first */
    size_t count;
    bool stopped;
    struct search_result result;
};

static struct time_reading read_row(struct search *search, const struct setting *setting,
                                    size_t row, enum effort effort)
{
    if (search->stopped)
        return (struct time_reading){.state = READING_STOPPED};
    struct time_reading reading =
        search->stopwatch->read(search->stopwatch->context, setting, row, effort);
    search->stopped = reading.state == READING_STOPPED;
    return reading;
}

static bool clearly_slower(struct time_reading reading, struct time_reading baseline,
                           double min_effect)
{
    return reading.seconds > baseline.seconds * (1 + min_effect) +
                                 2 * hypot(reading.standard_error, baseline.standard_error);
}

/* A setting that is slower in any row would be refused in the end, so its other rows are skipped.
 */
static double score(struct search *search, const struct setting *setting, enum effort effort)
{
    double logs = 0;
    size_t rows = 0;
    for (size_t row = 0; row < search->stopwatch->row_count; row++) {
        struct time_reading baseline = search->baseline[row];
        if (baseline.state == READING_SKIPPED)
            continue;
        struct time_reading reading = read_row(search, setting, row, effort);
        bool loses = reading.state == READING_TIMED &&
                     clearly_slower(reading, baseline, search->stopwatch->min_effect);
        search->result.wrong += reading.state == READING_WRONG;
        search->result.pruned += loses;
        if (loses || reading.state != READING_TIMED)
            return INFINITY;
        logs += log(reading.seconds);
        rows++;
    }
    return logs / (double)rows;
}

/* False where every row is skipped. If the current setting is wrong, no other is pruned. */
static bool time_current(struct search *search, const struct setting *current)
{
    size_t row_count = search->stopwatch->row_count;
    double logs = 0;
    size_t rows = 0;
    for (size_t row = 0; row < row_count; row++) {
        struct time_reading reading = read_row(search, current, row, EFFORT_CAREFUL);
        search->baseline[row] = reading;
        if (reading.state != READING_SKIPPED) {
            logs += reading.state == READING_TIMED ? log(reading.seconds) : INFINITY;
            rows++;
        }
    }
    bool wrong = logs == INFINITY;
    for (size_t row = 0; wrong && row < row_count; row++)
        search->baseline[row].seconds = INFINITY;
    search->result.wrong += wrong;
    *ARENA_APPEND(search->arena, search->candidates, search->count) =
        (struct candidate){*current, rows ? logs / (double)rows : INFINITY, true};
    return rows > 0;
}

static void try_setting(struct search *search, const struct setting *setting)
{
    for (size_t i = 0; i < search->count; i++)
        if (settings_equal(&search->candidates[i].setting, setting))
            return;
    struct candidate candidate = {*setting, score(search, setting, EFFORT_QUICK), false};
    *ARENA_APPEND(search->arena, search->candidates, search->count) = candidate;
}

static bool is_within(const struct space *space, const struct setting *setting)
{
    size_t matched = 0;
    for (size_t i = 0; i < space->axis_count; i++)
        for (size_t position = 0; matched == i && position < space->axes[i].count; position++)
            matched += space->axes[i].candidates[position] == setting->values[i];
    return matched == space->axis_count;
}

/* The best candidate so far, or NULL. The current setting may lie outside what -a allows. */
static const struct candidate *leader(const struct search *search)
{
    const struct candidate *best = NULL;
    for (size_t i = 0; i < search->count; i++) {
        const struct candidate *candidate = &search->candidates[i];
        if (candidate->score < (best ? best->score : INFINITY) &&
            is_within(search->space, &candidate->setting))
            best = candidate;
    }
    return best;
}

/* As a double, since eight axes can hold more settings than a size_t counts. */
static double space_size(const struct space *space)
{
    double size = 1;
    for (size_t axis = 0; axis < space->axis_count; axis++)
        size *= (double)space->axes[axis].count;
    return size;
}

static struct setting setting_at(const struct space *space, size_t position)
{
    struct setting setting = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        const struct tuning_axis *axis = &space->axes[i];
        setting.values[i] = axis->candidates[position % axis->count];
        position /= axis->count;
    }
    return setting;
}

/* Tries the settings in order: all of them, or only until there is a leader. */
static void sweep(struct search *search, bool whole)
{
    double size = space_size(search->space);
    for (size_t position = 0; (double)position < size && !search->stopped; position++) {
        if (!whole && leader(search))
            return;
        struct setting setting = setting_at(search->space, position);
        try_setting(search, &setting);
    }
}

/* Ends when no change of a single axis improves on the leader. */
static void descend(struct search *search)
{
    const struct space *space = search->space;
    for (size_t before = 0; before != search->count && leader(search);) {
        before = search->count;
        for (size_t i = 0; i < space->axis_count; i++) {
            struct setting setting = leader(search)->setting;
            for (size_t position = 0; position < space->axes[i].count; position++) {
                setting.values[i] = space->axes[i].candidates[position];
                try_setting(search, &setting);
            }
        }
    }
}

static double score_to_beat(const struct search *search)
{
    return search->candidates[0].score - log1p(search->stopwatch->min_effect);
}

static struct candidate *next_finalist(const struct search *search)
{
    struct candidate *best = NULL;
    double bar = score_to_beat(search);
    for (size_t i = 1; i < search->count; i++) {
        struct candidate *candidate = &search->candidates[i];
        if (!candidate->careful && candidate->score < (best ? best->score : bar))
            best = candidate;
    }
    return best;
}

/* Times the best few again, since their quick scores may be lucky and the probes were not tried. */
static const struct candidate *time_finalists(struct search *search)
{
    const struct candidate *winner = NULL;
    double bar = score_to_beat(search);
    struct candidate *finalist = NULL;
    for (int placed = 0; placed < FINALISTS && (finalist = next_finalist(search));) {
        finalist->score = score(search, &finalist->setting, EFFORT_CAREFUL);
        finalist->careful = true;
        placed += finalist->score < INFINITY;
        if (finalist->score < (winner ? winner->score : bar))
            winner = finalist;
    }
    return winner;
}

static enum search_end explore(struct search *search, const struct setting *hint)
{
    if (hint && is_within(search->space, hint))
        try_setting(search, hint);
    sweep(search, space_size(search->space) <= SEARCH_WHOLE_LIMIT);
    descend(search);
    const struct candidate *winner = time_finalists(search);
    bool current_is_wrong = search->candidates[0].score == INFINITY;
    if (!winner)
        return current_is_wrong ? SEARCH_ALL_WRONG : SEARCH_NOTHING_BETTER;
    search->result.best = winner->setting;
    return current_is_wrong ? SEARCH_FOUND_RIGHT : SEARCH_FOUND_BETTER;
}

struct search_result search_settings(struct arena *arena, const struct space *space,
                                     const struct setting *current, const struct setting *hint,
                                     const struct stopwatch *stopwatch)
{
    struct search search = {.arena = arena,
                            .space = space,
                            .stopwatch = stopwatch,
                            .baseline = ARENA_NEW(arena, struct time_reading, stopwatch->row_count),
                            .result.best = *current};
    enum search_end end = time_current(&search, current) ? explore(&search, hint) : SEARCH_SKIPPED;
    search.result.end = search.stopped ? SEARCH_STOPPED : end;
    search.result.tried = search.count;
    return search.result;
}

#include "harness/worker/job.h"

#include <stdarg.h>
#include <stdio.h>

bool outcome_end(struct outcome *outcome, enum row_state state, const char *format, ...)
{
    if (outcome->state != ROW_MEASURED)
        return false;
    outcome->state = state;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->reason, sizeof outcome->reason, format, arguments);
    va_end(arguments);
    return false;
}

void series_add(struct arena *arena, struct series *series, double value)
{
    *ARENA_APPEND(arena, series->values, series->count) = (float)value;
}

void outcome_absorb(struct arena *arena, struct outcome *all, const struct outcome *later, int side)
{
    const struct side_outcome *more = &later->sides[side];
    for (size_t i = 0; i < more->times.count; i++) {
        series_add(arena, &all->sides[0].times, more->times.values[i]);
        series_add(arena, &all->sides[0].clocks, more->clocks.values[i]);
    }
    all->sides[0].warnings |= more->warnings;
    all->walltime += later->walltime;
    all->throttled_samples += later->throttled_samples;
}

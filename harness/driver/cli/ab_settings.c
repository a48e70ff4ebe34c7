#include "harness/driver/cli/ab_settings.h"

#include "compare/budget.h"
#include "harness/driver/code/hash.h"

#include <math.h>

/* This much of --budget is reserved for stopping the workers and writing the results. */
#define CLOSING_SECONDS 0.25

static double limit_for(const struct compare_options *options, struct compared_table table,
                        const struct metric *metric, const struct result_row *row)
{
    table.metric = metric;
    const struct budget *budget = budget_for(options, &table, row);
    return budget ? budget->limit : INFINITY;
}

void ab_set_budgets(const struct compare_options *options, struct pair *pair)
{
    const struct plan_row *row = pair_row(pair);
    const struct result_row axes = {.axes = row->axes, .axis_count = row->axis_count};
    struct result_benchmark names[2] = {{0}};
    for (int side = REF; side <= CMP; side++) {
        const struct plan_benchmark *benchmark =
            (pair->rows[side] ? pair->rows[side] : row)->benchmark;
        const char *own = benchmark->description->name;
        names[side] =
            (struct result_benchmark){.name = own ? own : benchmark->name,
                                      .executable = own ? benchmark->program->name : NULL};
    }
    const struct compared_table table = {.ref = &names[REF], .cmp = &names[CMP]};
    pair->budgets[TIMER_DEVICE] = limit_for(options, table, METRIC(DEVICE_TIME), &axes);
    pair->budgets[TIMER_CALL] = limit_for(options, table, METRIC(GPU_TIME), &axes);
    /* A host row has one time, to which budgets on gpu-time and on cpu-time both apply. */
    if (row->device == NO_DEVICE)
        pair->budgets[TIMER_CALL] =
            fmin(pair->budgets[TIMER_CALL], limit_for(options, table, METRIC(CPU_TIME), &axes));
}

bool ab_begin_study(struct invocation *call, struct ab *ab, struct study *study)
{
    const struct compare_options *options = judging_resolve(ab->judging);
    *study = (struct study){.settings = ab->settings, .planted = ab->planted};
    bool *judged = study->settings.judged;
    judged[TIMER_CALL] = false;
    for (size_t i = 0; i < options->metric_count; i++)
        judged[metric_is_called(METRIC(DEVICE_TIME), options->metrics[i]) ? TIMER_DEVICE
                                                                          : TIMER_CALL] = true;
    if (!measuring_resolve(call, &ab->measuring))
        return false;
    study->settings.min_samples = (unsigned)ab->measuring.loop->sampling.min_samples;
    return !ab->settings.stop_at_budget || options->budget_count ||
           FAIL(call->error, "--stop-at-budget needs --fail-above");
}

uint64_t ab_settings_hash(struct arena *arena, const struct study *study)
{
    const struct ab_settings *settings = &study->settings;
    return hash_text(0, arena_format(arena, "ab %g %g %g %g %d %d", settings->rule.confidence,
                                     settings->rule.min_effect, settings->rule.resolution,
                                     study->planted, settings->judged[TIMER_CALL],
                                     settings->judged[TIMER_DEVICE]));
}

void ab_set_time_limit(const struct ab *ab, double start)
{
    if (ab->budget > 0)
        ab->measuring.loop->deadline = start + fmax(ab->budget - CLOSING_SECONDS, ab->budget / 2);
}

#include "tests/policy/tables.h"

#include <math.h>

enum { USUAL_ROWS = 28 };

static struct trial_table empty_table(struct arena *arena, size_t count)
{
    return (struct trial_table){
        .machine = h100_like_machine,
        .rows = ARENA_NEW(arena, struct simulated_row, count),
        .count = count,
        .settings = {.judged = {[TIMER_CALL] = true},
                     .rule = {.confidence = 0.95, .min_effect = 0.005},
                     .aim_seconds = ab_default_aim(count, false)},
        .budget = INFINITY,
        .longest = INFINITY,
    };
}

struct trial_table usual_table(struct arena *arena, bool synchronises)
{
    static const double microseconds[2][USUAL_ROWS] = {
        {7,  7,  7,  8,  8,  8,  8,   9,   9,   10,  10,  12,  12,  15,
         19, 22, 36, 37, 61, 61, 105, 113, 188, 359, 359, 706, 707, 1420},
        {35, 35, 35, 35, 35, 36, 38,  41,  41,  41,  41,  42,  43,  55,
         78, 78, 79, 80, 96, 98, 171, 598, 609, 642, 643, 872, 879, 1872}};
    struct trial_table table = empty_table(arena, USUAL_ROWS);
    for (size_t i = 0; i < USUAL_ROWS; i++)
        table.rows[i] = h100_like_row(microseconds[synchronises][i] * 1e-6, synchronises);
    return table;
}

struct trial_table suite_table(struct arena *arena, size_t count)
{
    static const struct {
        size_t rows;
        double least_time;
        bool synchronises;
    } programs[] = {{80, 7e-6, false}, {8, 4e-6, false},   {168, 9e-6, false}, {48, 25e-6, true},
                    {56, 29e-6, true}, {24, 11e-6, false}, {48, 27e-6, true},  {84, 27e-6, true}};
    struct trial_table table = empty_table(arena, count);
    table.settings.stop_at_budget = true;
    table.budget = 0.05;
    uint64_t random = 1;
    for (size_t program = 0, row = 0; row < count; program++) {
        for (size_t i = 0; i < programs[program % 8].rows && row < count; i++, row++) {
            /* 2^16 to 2^28 elements, of types that take 0.5 to 8 ps each. */
            double work = pow(16, (double)(4 + i % 4) + simulated_unit(&random)) * 0.5e-12;
            table.rows[row] = h100_like_row(programs[program % 8].least_time + work,
                                            programs[program % 8].synchronises);
            table.rows[row].program = program;
            table.rows[row].sides[REF].work_identity = table.rows[row].sides[CMP].work_identity = 1;
            table.rows[row].fixed_seconds = fmin(0.002 + 30 * work, 0.1);
        }
    }
    return table;
}

void judge_by_device(struct trial_table *table)
{
    table->settings.judged[TIMER_CALL] = false;
    table->settings.judged[TIMER_DEVICE] = true;
}

void change_all_rows(struct trial_table *table, struct simulated_side change)
{
    for (size_t i = 0; i < table->count; i++)
        table->rows[i].sides[CMP] = change;
}

const char *const hazard_names[HAZARDS] = {
    [HAZARD_OFFSETS] = "offsets between processes",
    [HAZARD_ROW_MODES] = "two modes 3% apart, by visit",
    [HAZARD_PROCESS_MODES] = "two modes 3% apart, by process",
    [HAZARD_DRIFT] = "a drift of 10% either way",
    [HAZARD_SECOND_TURN] = "the second side 2% slower",
    [HAZARD_STALLS] = "20 stalls of 1 ms in a second",
    [HAZARD_SLOW_PATHS] = "a slow path on both sides",
    [HAZARD_COARSE_TIMER] = "timer steps of 1.024 us",
};

void add_hazard(struct trial_table *table, enum hazard hazard)
{
    struct simulated_machine *machine = &table->machine;
    for (size_t i = 0; i < table->count && hazard != HAZARD_OFFSETS; i++) {
        struct simulated_row *row = &table->rows[i];
        row->noise[TIMER_CALL] = (struct simulated_noise){.sample = 0.1e-6, .visit_share = 0.001};
        if (hazard == HAZARD_SLOW_PATHS)
            row->sides[REF] = row->sides[CMP] = (struct simulated_side){
                .slow_period = 50, .slow_factor = 11, .slow_at_random = true};
    }
    machine->mode_by_process = hazard == HAZARD_PROCESS_MODES;
    machine->mode_gap = machine->mode_by_process || hazard == HAZARD_ROW_MODES ? 0.03 : 0;
    machine->drift = hazard == HAZARD_DRIFT ? 0.1 : 0;
    machine->second_turn = hazard == HAZARD_SECOND_TURN ? 0.02 : 0;
    if (hazard == HAZARD_STALLS) {
        machine->stall_rate = 20;
        machine->stall_length = 1e-3;
    }
    if (hazard == HAZARD_COARSE_TIMER)
        machine->timer_step = 1.024e-6;
}

struct policy *begin_trial(struct arena *arena, const struct trial_table *table, uint64_t seed,
                           struct simulator *simulator)
{
    struct ab_row *rows = ARENA_NEW(arena, struct ab_row, table->count);
    for (size_t i = 0; i < table->count; i++)
        rows[i] =
            (struct ab_row){{true, true}, table->rows[i].program, {table->budget, table->budget}};
    struct ab_settings settings = table->settings;
    settings.seed = seed;
    *simulator = (struct simulator){.machine = table->machine, .rows = table->rows, .random = seed};
    return ab_policy(arena, &settings, rows, table->count);
}

static bool has_changed(const struct simulated_row *row)
{
    return row->sides[CMP].change != 0 ||
           row->sides[CMP].slow_period != row->sides[REF].slow_period;
}

/* Adds to the sums in `rates`, and gives the number of rows counted. */
static size_t count_table(struct arena *arena, const struct trial_table *table,
                          const struct policy *policy, struct trial_rates *rates)
{
    enum timer metric = table->settings.judged[TIMER_DEVICE] ? TIMER_DEVICE : TIMER_CALL;
    bool some_changed = false;
    for (size_t i = 0; i < table->count; i++)
        some_changed |= has_changed(&table->rows[i]);
    bool any_trend = false;
    bool any_failed = false;
    size_t counted = 0;
    for (size_t i = 0; i < table->count; i++) {
        const struct simulated_row *row = &table->rows[i];
        struct paired_estimate estimate = ab_outcome(policy, arena, i, metric).estimate;
        double change = paired_change(estimate);
        bool failed = estimate.trend != TREND_SAME && change > table->budget;
        any_trend |= estimate.trend == TREND_FAST || estimate.trend == TREND_SLOW;
        any_failed |= failed;
        if (row->times[metric] < table->shortest || row->times[metric] > table->longest ||
            has_changed(row) != some_changed)
            continue;
        counted++;
        rates->trends[estimate.trend]++;
        rates->failed += failed;
        rates->covered +=
            estimate.low <= row->sides[CMP].change && row->sides[CMP].change <= estimate.high;
        rates->by_means += estimate.by_means;
        rates->change += change;
        rates->processes += (double)estimate.processes;
    }
    rates->tables_changed += any_trend;
    rates->tables_failed += any_failed;
    return counted;
}

struct trial_rates run_trials(const struct trial_table *table, unsigned tables)
{
    struct trial_rates rates = {0};
    double rows = 0;
    for (unsigned seed = 0; seed < tables; seed++) {
        struct arena arena = {0};
        struct simulator simulator;
        struct policy *policy = begin_trial(&arena, table, seed, &simulator);
        simulate(&simulator, policy, INFINITY);
        rows += (double)count_table(&arena, table, policy, &rates);
        rates.seconds += simulator.seconds;
        rates.most_seconds = fmax(rates.most_seconds, simulator.seconds);
        arena_free(&arena);
    }
    rates.tables_changed /= tables;
    rates.tables_failed /= tables;
    rates.seconds /= tables;
    double *of_rows[] = {&rates.trends[0], &rates.trends[1], &rates.trends[2],
                         &rates.trends[3], &rates.failed,    &rates.covered,
                         &rates.by_means,  &rates.change,    &rates.processes};
    for (size_t i = 0; i < sizeof of_rows / sizeof *of_rows; i++)
        *of_rows[i] /= rows;
    return rates;
}

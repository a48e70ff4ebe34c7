#include "tests/policy/tables.h"

#include "compare/compare.h"
#include "harness/driver/loop/process_values.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_ROWS = 28 };

static struct trial_table empty_table(struct arena *arena, size_t count)
{
    return (struct trial_table){
        .machine = h100_like_machine,
        .rows = ARENA_NEW(arena, struct simulated_row, count),
        .count = count,
        .settings = {.judged = {[TIMER_CALL] = true},
                     .rule = {.confidence = 0.95,
                              .min_effect = 0.005,
                              .tolerance = DEFAULT_TOLERANCE}},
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
    } programs[] = {{56, 4.5e-6, false}, {64, 7e-6, false}, {32, 8e-6, false}, {89, 8e-6, false},
                    {8, 9e-6, false},    {5, 6e-6, false},  {24, 11e-6, true}, {48, 25e-6, true},
                    {56, 25e-6, true},   {28, 10e-6, true}, {28, 25e-6, true}, {28, 11e-6, true},
                    {28, 17e-6, true},   {48, 20e-6, true}};
    struct trial_table table = empty_table(arena, count);
    table.budget = 0.05;
    uint64_t random = 1;
    for (size_t program = 0, row = 0; row < count; program++) {
        const size_t like = program % COUNT_OF(programs);
        for (size_t i = 0; i < programs[like].rows && row < count; i++, row++) {
            /* 2^16 to 2^28 elements, of types that take 0.5 to 8 ps each. */
            double work = pow(16, (double)(4 + i % 4) + simulated_unit(&random)) * 0.5e-12;
            table.rows[row] =
                h100_like_row(programs[like].least_time + work, programs[like].synchronises);
            table.rows[row].program = program;
        }
    }
    return table;
}

struct trial_table gate_table(struct arena *arena, size_t count)
{
    struct trial_table table =
        count == USUAL_ROWS ? usual_table(arena, true) : suite_table(arena, count);
    table.budget = 0.05;
    return table;
}

size_t row_of_20_us(struct trial_table *table)
{
    struct simulated_row *row = table->rows;
    while (!row->synchronises)
        row++;
    const size_t program = row->program;
    *row = h100_like_row(20e-6, true);
    row->program = program;
    return (size_t)(row - table->rows);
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
        for (int side = REF; side <= CMP && hazard == HAZARD_SLOW_PATHS; side++) {
            row->sides[side].slow_period = 50;
            row->sides[side].slow_factor = 11;
            row->sides[side].slow_at_random = true;
        }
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
        rows[i] = (struct ab_row){.known = {table->rows[i].program, true},
                                  .has_side = {true, true},
                                  .budgets = {table->budget, table->budget}};
    struct ab_settings settings = table->settings;
    settings.seed = seed;
    *simulator = (struct simulator){.machine = table->machine, .rows = table->rows, .random = seed};
    return ab_policy(arena, &settings, rows, table->count);
}

static bool has_changed(const struct simulated_row *row)
{
    const struct simulated_side *cmp = &row->sides[CMP];
    return cmp->change != 0 || cmp->added_host_time != 0 ||
           cmp->slow_period != row->sides[REF].slow_period;
}

static enum timer metric_of(const struct trial_table *table)
{
    return table->settings.judged[TIMER_DEVICE] ? TIMER_DEVICE : TIMER_CALL;
}

static struct result *side_result(struct arena *arena, const struct trial_table *table,
                                  const struct policy *policy, int side)
{
    struct result *result = ARENA_NEW(arena, struct result, 1);
    result->pairing = table->settings.rule;
    result->pairing.table_rows = table->count;
    struct result_benchmark *benchmark = result_add_benchmark(arena, result, "simulated");
    for (size_t i = 0; i < table->count; i++) {
        struct result_row *row = result_add_row(arena, benchmark);
        const struct process_values values =
            process_values_of(arena, ab_answer(policy, i, metric_of(table)), side);
        *ARENA_APPEND(arena, row->axes, row->axis_count) =
            (struct axis_value){"N", AXIS_INT, false, arena_format(arena, "%zu", i)};
        row->plan_index = i;
        row_add_value(arena, row, METRIC(CPU_TIME), values.means[0])->processes =
            arena_copy(arena, &values, 1, sizeof values);
    }
    return result;
}

static const struct comparison *judge(struct arena *arena, const struct trial_table *table,
                                      const struct policy *policy)
{
    struct result *cmp = side_result(arena, table, policy, CMP);
    cmp->reference = side_result(arena, table, policy, REF);
    struct budget budget = {.text = "the budget", .limit = table->budget};
    const struct result_pair files = {.ref = cmp->reference, .cmp = cmp};
    const struct compare_options options = {.budgets = &budget,
                                            .budget_count = isfinite(table->budget) != 0};
    struct error error;
    const struct comparison *comparison =
        compare_results(arena, arena_copy(arena, &files, 1, sizeof files), 1, &options, &error);
    if (!comparison)
        abort();
    return comparison;
}

/* Adds to the sums in `rates`, and gives the number of rows counted. */
static size_t count_table(const struct trial_table *table, const struct policy *policy,
                          const struct comparison *comparison, struct trial_rates *rates)
{
    const enum timer metric = metric_of(table);
    bool some_changed = false;
    for (size_t i = 0; i < table->count; i++)
        some_changed |= has_changed(&table->rows[i]);
    bool any_trend = false;
    size_t counted = 0;
    for (size_t i = 0; i < table->count; i++) {
        const struct simulated_row *row = &table->rows[i];
        const struct compared_row *judged = &comparison->tables->rows[i];
        any_trend |= judged->trend == VERDICT_FAST || judged->trend == VERDICT_SLOW;
        if (row->times[metric] < table->shortest || row->times[metric] > table->longest ||
            has_changed(row) != some_changed)
            continue;
        counted++;
        rates->trends[judged->trend]++;
        rates->failed += judged->verdict == VERDICT_FAIL;
        rates->covered +=
            judged->low <= row->sides[CMP].change && row->sides[CMP].change <= judged->high;
        rates->change += judged->diff;
        rates->processes += (double)ab_answer(policy, i, metric)->found.processes;
    }
    rates->tables_changed += any_trend;
    rates->tables_failed += comparison->counts[VERDICT_FAIL] > 0;
    rates->tables_open += !comparison->counts[VERDICT_FAIL] && comparison->open_count;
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
        ab_finish(policy);
        rows += (double)count_table(table, policy, judge(&arena, table, policy), &rates);
        rates.seconds += simulator.seconds;
        arena_free(&arena);
    }
    double *of_tables[] = {&rates.tables_changed, &rates.tables_failed, &rates.tables_open,
                           &rates.seconds};
    double *of_rows[] = {&rates.failed, &rates.covered, &rates.change, &rates.processes};
    for (size_t i = 0; i < COUNT_OF(of_rows); i++) {
        *of_tables[i] /= tables;
        *of_rows[i] /= rows;
    }
    for (size_t i = 0; i < VERDICT_KINDS; i++)
        rates.trends[i] /= rows;
    return rates;
}

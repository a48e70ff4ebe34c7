/* The policy of `ab` on seeded, simulated tables. */
#include "tests/harness/unit.h"
#include "tests/policy/tables.h"

static struct arena arena;

static void unchanged_tables_seldom_raise_an_alarm(void **state)
{
    (void)state;
    for (enum hazard hazard = 0; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(&arena, false);
        add_hazard(&table, hazard);
        double alarms = run_trials(&table, 1000).tables_changed;
        if (alarms > 0.05)
            fail_msg("%s: %g of the tables", hazard_names[hazard], alarms);
    }
}

static void three_percent_is_found_under_every_hazard_but_modes(void **state)
{
    (void)state;
    for (enum hazard hazard = 0; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(&arena, true);
        add_hazard(&table, hazard);
        change_all_rows(&table, (struct simulated_side){.change = 0.03});
        table.shortest = 50e-6;
        struct trial_rates rates = run_trials(&table, 20);
        /* These scatter the processes by as much as the change, and must only widen the intervals.
         */
        bool has_modes = hazard == HAZARD_ROW_MODES || hazard == HAZARD_PROCESS_MODES ||
                         hazard == HAZARD_SECOND_TURN;
        if (rates.covered < 0.95 || (!has_modes && rates.trends[TREND_SLOW] < 0.9))
            fail_msg("%s: %g found, %g covered", hazard_names[hazard], rates.trends[TREND_SLOW],
                     rates.covered);
    }
}

static void a_coarse_timer_does_not_shrink_a_change(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, false);
    add_hazard(&table, HAZARD_COARSE_TIMER);
    change_all_rows(&table, (struct simulated_side){.change = 0.03});
    table.longest = 12e-6;
    assert_near(run_trials(&table, 40).change, 0.03, 0.004);
}

static void a_slow_path_fails_a_gate(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, false);
    table.budget = 0.25;
    table.longest = 250e-6;
    change_all_rows(&table, (struct simulated_side){
                                .slow_period = 50, .slow_factor = 51, .slow_at_random = true});
    assert_true(run_trials(&table, 20).failed >= 0.95);
}

static void a_gate_that_stops_early_keeps_both_error_rates(void **state)
{
    (void)state;
    struct trial_table table = suite_table(&arena, 516);
    struct trial_rates unchanged = run_trials(&table, 60);
    assert_true(unchanged.tables_failed <= 0.05 && unchanged.processes < 3);
    table.rows[1].sides[CMP].change = 0.1;
    assert_true(run_trials(&table, 60).failed >= 0.95);
}

struct first_turns {
    int lead[28];
    size_t visits, second_looks_too_soon;
};

static void count_first_turns(void *context, const struct order *order, struct visit *visit)
{
    (void)visit;
    struct first_turns *turns = context;
    turns->second_looks_too_soon += order->process && turns->visits < 2 * COUNT_OF(turns->lead);
    if (turns->visits++ % 2 == 0)
        turns->lead[order->row] += order->side == CMP ? 1 : -1;
}

static void sides_take_balanced_turns_and_every_row_gets_a_first_look(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, true);
    struct first_turns turns = {0};
    struct simulator simulator;
    struct policy *policy = begin_trial(&arena, &table, 1, &simulator);
    simulator.watch = count_first_turns;
    simulator.context = &turns;
    simulate(&simulator, policy, INFINITY);
    assert_true(turns.visits >= 2 * table.count * PAIRED_FIRST_INTERVAL &&
                !turns.second_looks_too_soon);
    for (size_t i = 0; i < table.count; i++)
        assert_in_range(turns.lead[i] + 1, 0, 2);
}

struct program_turns {
    const struct trial_table *table;
    struct order latest;
    int lead[8];
    size_t turns[8];
};

static void count_program_turns(void *context, const struct order *order, struct visit *visit)
{
    (void)visit;
    struct program_turns *seen = context;
    const struct simulated_row *rows = seen->table->rows;
    size_t program = rows[order->row].program;
    bool begins = !seen->latest.alone || program != rows[seen->latest.row].program ||
                  order->process != seen->latest.process;
    assert_true(order->alone);
    if (order->process < PAIRED_FIRST_INTERVAL) {
        seen->lead[program] += begins * (order->side == CMP ? 1 : -1);
        seen->turns[program] += begins || order->side != seen->latest.side;
    }
    seen->latest = *order;
}

static void by_device_time_sides_take_balanced_turns_of_a_whole_program(void **state)
{
    (void)state;
    struct trial_table table = suite_table(&arena, 516);
    table.settings.stop_at_budget = false;
    judge_by_device(&table);
    struct program_turns seen = {.table = &table};
    struct simulator simulator;
    struct policy *policy = begin_trial(&arena, &table, 1, &simulator);
    simulator.watch = count_program_turns;
    simulator.context = &seen;
    simulate(&simulator, policy, INFINITY);
    for (size_t program = 0; program < COUNT_OF(seen.lead); program++) {
        assert_int_equal(seen.lead[program], 0);
        assert_int_equal(seen.turns[program], 2 * PAIRED_FIRST_INTERVAL);
    }
}

static void a_drift_between_sides_that_run_alone_raises_no_alarm(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, false);
    judge_by_device(&table);
    add_hazard(&table, HAZARD_DRIFT);
    assert_true(run_trials(&table, 100).tables_changed <= 0.05);
}

static void a_drift_between_sides_that_run_alone_misleads_no_gate(void **state)
{
    (void)state;
    struct trial_table table = suite_table(&arena, 80);
    judge_by_device(&table);
    add_hazard(&table, HAZARD_DRIFT);
    assert_true(run_trials(&table, 40).tables_failed <= 0.05);
    table.rows[1].sides[CMP].change = 0.1;
    assert_true(run_trials(&table, 40).failed >= 0.95);
}

static void device_time_is_decided_although_the_aim_is_used_up(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, true);
    judge_by_device(&table);
    table.settings.aim_seconds = 1;
    for (size_t i = 0; i < table.count; i++)
        table.rows[i].noise[TIMER_DEVICE].visit_share = 0.003;
    assert_true(run_trials(&table, 20).trends[TREND_UNDECIDED] <= 0.05);
}

static void a_side_that_fails_later_leaves_no_outcome(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, true);
    table.rows[3].sides[CMP] = (struct simulated_side){.state = ROW_ERROR, .state_from_process = 2};
    struct simulator simulator;
    struct policy *policy = begin_trial(&arena, &table, 1, &simulator);
    simulate(&simulator, policy, INFINITY);
    assert_int_equal(ab_outcome(policy, &arena, 3, TIMER_CALL).estimate.processes, 0);
    assert_true(ab_outcome(policy, &arena, 4, TIMER_CALL).estimate.processes >=
                PAIRED_FIRST_INTERVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unchanged_tables_seldom_raise_an_alarm),
        cmocka_unit_test(three_percent_is_found_under_every_hazard_but_modes),
        cmocka_unit_test(a_coarse_timer_does_not_shrink_a_change),
        cmocka_unit_test(a_slow_path_fails_a_gate),
        cmocka_unit_test(a_gate_that_stops_early_keeps_both_error_rates),
        cmocka_unit_test(sides_take_balanced_turns_and_every_row_gets_a_first_look),
        cmocka_unit_test(by_device_time_sides_take_balanced_turns_of_a_whole_program),
        cmocka_unit_test(a_drift_between_sides_that_run_alone_raises_no_alarm),
        cmocka_unit_test(a_drift_between_sides_that_run_alone_misleads_no_gate),
        cmocka_unit_test(device_time_is_decided_although_the_aim_is_used_up),
        cmocka_unit_test(a_side_that_fails_later_leaves_no_outcome),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

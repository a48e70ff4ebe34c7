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
        double alarms = run_trials(&table, 200).tables_changed;
        if (alarms > 0.05)
            fail_msg("%s: %g of the tables", hazard_names[hazard], alarms);
    }
}

static void three_percent_is_found_under_every_hazard_but_modes(void **state)
{
    (void)state;
    for (enum hazard hazard = 0; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(&arena, true);
        change_all_rows(&table, (struct simulated_side){.change = 0.03, .work_hash = 2});
        add_hazard(&table, hazard);
        table.shortest = 50e-6;
        struct trial_rates rates = run_trials(&table, 20);
        /* These scatter the processes by as much as the change, and must only widen the intervals.
         */
        bool has_modes = hazard == HAZARD_ROW_MODES || hazard == HAZARD_PROCESS_MODES ||
                         hazard == HAZARD_SECOND_TURN;
        if (rates.covered < 0.95 || (!has_modes && rates.trends[VERDICT_SLOW] < 0.9))
            fail_msg("%s: %g found, %g covered", hazard_names[hazard], rates.trends[VERDICT_SLOW],
                     rates.covered);
    }
}

static void a_coarse_timer_does_not_shrink_a_change(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, false);
    add_hazard(&table, HAZARD_COARSE_TIMER);
    change_all_rows(&table, (struct simulated_side){.change = 0.03, .work_hash = 2});
    table.longest = 12e-6;
    assert_near(run_trials(&table, 40).change, 0.03, 0.004);
}

static void a_slow_path_in_short_calls_of_the_same_kernels_fails_a_gate(void **state)
{
    (void)state;
    struct trial_table table = gate_table(&arena, 28);
    table.rows[row_of_20_us(&table)].sides[CMP] = (struct simulated_side){
        .slow_period = 50, .slow_factor = 11, .slow_at_random = true, .work_hash = 1};
    assert_true(run_trials(&table, 200).tables_failed >= 0.93);
}

static void a_slow_path_in_long_calls_of_other_kernels_fails_a_gate(void **state)
{
    (void)state;
    for (int by_device = 0; by_device < 2; by_device++) {
        struct trial_table table = gate_table(&arena, 28);
        if (by_device)
            judge_by_device(&table);
        table.rows[27] = h100_like_row(1e-3, true);
        table.rows[27].sides[CMP] = (struct simulated_side){
            .slow_period = 25, .slow_factor = 6, .slow_at_random = true, .work_hash = 2};
        assert_true(run_trials(&table, 100).tables_failed >= 0.93);
    }
}

static void a_gate_keeps_both_error_rates_at_any_size(void **state)
{
    (void)state;
    static const unsigned sizes[][2] = {{28, 200}, {542, 20}, {40000, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct trial_table table = gate_table(&arena, sizes[i][0]);
        struct trial_rates rates = run_trials(&table, sizes[i][1]);
        assert_true(rates.tables_failed + rates.tables_open <= 0.05 && rates.processes < 3);
        table.rows[row_of_20_us(&table)].sides[CMP].added_host_time = 0.075 * 20e-6;
        rates = run_trials(&table, sizes[i][1]);
        assert_true(rates.tables_failed + rates.tables_open >= 0.95);
    }
}

static void a_row_that_cannot_be_told_from_its_budget_does_not_pass(void **state)
{
    (void)state;
    struct trial_table table = gate_table(&arena, 28);
    struct simulated_row *row = &table.rows[row_of_20_us(&table)];
    row->noise[TIMER_CALL].visit_share = 0.15;
    row->sides[CMP].change = 0.07;
    const struct trial_rates rates = run_trials(&table, 20);
    assert_true(rates.tables_open >= 0.5 && rates.tables_open + rates.tables_failed >= 0.8);
}

static void an_overhead_that_all_held_calls_gain_is_not_lost_behind_device_time(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, false);
    table.budget = 0.05;
    table.longest = 12e-6;
    change_all_rows(&table, (struct simulated_side){.added_host_time = 1.5e-6, .work_hash = 1});
    assert_true(run_trials(&table, 20).failed >= 0.95);
}

static void the_same_kernels_get_less_time_than_others(void **state)
{
    (void)state;
    struct trial_table table = gate_table(&arena, 240);
    const struct trial_rates same = run_trials(&table, 5);
    change_all_rows(&table, (struct simulated_side){.work_hash = 2});
    const struct trial_rates other = run_trials(&table, 5);
    assert_true(same.processes < other.processes && same.seconds < 0.7 * other.seconds);
}

static void a_speed_up_is_fast_even_where_rows_stop_at_their_budget(void **state)
{
    (void)state;
    struct trial_table table = gate_table(&arena, 28);
    table.settings.stop_at_budget = true;
    change_all_rows(&table, (struct simulated_side){.change = -0.75, .work_hash = 2});
    assert_near(run_trials(&table, 5).trends[VERDICT_FAST], 1, 1e-9);
}

/* Who went first, in the passes that all rows had. */
struct turn_count {
    const struct trial_table *table;
    struct request latest;
    int lead[542];
    size_t begun, visits;
};

static void count_turns(void *context, const struct request *request, struct visit *visit)
{
    (void)visit;
    struct turn_count *seen = context;
    const struct simulated_row *rows = seen->table->rows;
    const struct request *latest = &seen->latest;
    const size_t unit = request->alone ? rows[request->row].program : request->row;
    const bool begins = !seen->visits++ || request->process != latest->process ||
                        request->traced != latest->traced ||
                        unit != (request->alone ? rows[latest->row].program : latest->row);
    assert_true(request->process >= latest->process);
    assert_true(request->alone == seen->table->settings.judged[TIMER_DEVICE]);
    if (begins && request->traced == request->alone && request->process < 6) {
        seen->lead[unit] += request->side == CMP ? 1 : -1;
        seen->begun++;
    }
    seen->latest = *request;
}

static void sides_take_balanced_turns_and_every_row_gets_a_first_look(void **state)
{
    (void)state;
    for (int by_device = 0; by_device < 2; by_device++) {
        struct trial_table table = suite_table(&arena, 542);
        change_all_rows(&table, (struct simulated_side){.change = 0.5, .work_hash = 2});
        if (by_device)
            judge_by_device(&table);
        struct turn_count seen = {.table = &table};
        struct simulator simulator;
        struct policy *policy = begin_trial(&arena, &table, 1, &simulator);
        simulator.watch = count_turns;
        simulator.context = &seen;
        simulate(&simulator, policy, INFINITY);
        assert_int_equal(seen.begun, 6 * (by_device ? 14 : table.count));
        for (size_t i = 0; i < table.count; i++)
            assert_int_equal(seen.lead[i], 0);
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
    const struct trial_rates rates = run_trials(&table, 40);
    assert_true(rates.tables_failed + rates.tables_open >= 0.95);
}

static void a_side_that_fails_later_leaves_no_outcome(void **state)
{
    (void)state;
    struct trial_table table = usual_table(&arena, true);
    change_all_rows(&table, (struct simulated_side){.change = 0.1});
    table.rows[3].sides[CMP].state = ROW_ERROR;
    table.rows[3].sides[CMP].state_from_process = 2;
    struct simulator simulator;
    struct policy *policy = begin_trial(&arena, &table, 1, &simulator);
    simulate(&simulator, policy, INFINITY);
    ab_finish(policy);
    assert_int_equal(ab_answer(policy, 3, TIMER_CALL)->found.processes, 0);
    assert_true(ab_answer(policy, 4, TIMER_CALL)->found.processes > 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unchanged_tables_seldom_raise_an_alarm),
        cmocka_unit_test(three_percent_is_found_under_every_hazard_but_modes),
        cmocka_unit_test(a_coarse_timer_does_not_shrink_a_change),
        cmocka_unit_test(a_slow_path_in_short_calls_of_the_same_kernels_fails_a_gate),
        cmocka_unit_test(a_slow_path_in_long_calls_of_other_kernels_fails_a_gate),
        cmocka_unit_test(a_gate_keeps_both_error_rates_at_any_size),
        cmocka_unit_test(a_row_that_cannot_be_told_from_its_budget_does_not_pass),
        cmocka_unit_test(an_overhead_that_all_held_calls_gain_is_not_lost_behind_device_time),
        cmocka_unit_test(the_same_kernels_get_less_time_than_others),
        cmocka_unit_test(a_speed_up_is_fast_even_where_rows_stop_at_their_budget),
        cmocka_unit_test(sides_take_balanced_turns_and_every_row_gets_a_first_look),
        cmocka_unit_test(a_drift_between_sides_that_run_alone_raises_no_alarm),
        cmocka_unit_test(a_drift_between_sides_that_run_alone_misleads_no_gate),
        cmocka_unit_test(a_side_that_fails_later_leaves_no_outcome),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

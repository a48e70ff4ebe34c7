/* The policies of `run` and `tune`, under the hazards that `ab` is tested with. */
#include "harness/driver/policy/run.h"
#include "harness/driver/tune/explore.h"
#include "tests/harness/unit.h"
#include "tests/policy/tables.h"

static struct arena arena;

struct visits_seen {
    unsigned traced[542], timed[542];
    size_t attachments;
    bool was_traced;
};

static void count_visits(void *context, const struct request *request, struct visit *visit)
{
    struct visits_seen *seen = context;
    assert_true(request->thorough == request->traced && !request->samples);
    seen->traced[request->row] += request->traced;
    seen->timed[request->row] += !visit->disturbed;
    seen->attachments += request->traced && !seen->was_traced;
    seen->was_traced = request->traced;
}

static void run_traces_and_times_each_row_once_and_attaches_once_a_program(void **state)
{
    (void)state;
    const struct trial_table table = suite_table(&arena, 542);
    struct policy_row *rows = ARENA_NEW(&arena, struct policy_row, table.count);
    for (size_t i = 0; i < table.count; i++)
        rows[i] = (struct policy_row){table.rows[i].program, true};
    struct visits_seen seen = {0};
    struct simulator simulator = {
        .machine = table.machine, .rows = table.rows, .watch = count_visits, .context = &seen};
    simulate(&simulator, run_policy(&arena, rows, table.count), INFINITY);
    for (size_t i = 0; i < table.count; i++)
        assert_true(seen.traced[i] == 1 && seen.timed[i] == 1);
    assert_int_equal(seen.attachments, 14);
    assert_true(simulator.visits < 2 * table.count);
}

/* 4 is the best by a fifth, and 8 would be better still, but is wrong. */
static void apply_setting(void *context, const struct request *request, struct visit *visit)
{
    (void)request;
    const int64_t value = ((const struct exploration *)context)->setting.values[0];
    for (size_t i = 0; i < visit->times[TIMER_CALL].count; i++)
        visit->times[TIMER_CALL].values[i] *= value == 4 ? 0.8F : value == 8 ? 0.5F : 1;
    if (value == 8) {
        visit->state = ROW_ERROR;
        visit->reason = "wrong";
    }
}

static void tune_finds_the_best_right_setting(void **state)
{
    (void)state;
    const struct space space = {{{"Items", (const int64_t[]){1, 2, 4, 8}, 4}}, 1, {{1}}};
    for (enum hazard hazard = 0; hazard < HAZARDS; hazard++) {
        struct trial_table table = usual_table(&arena, true);
        add_hazard(&table, hazard);
        unsigned found = 0;
        for (uint64_t seed = 0; seed < 100; seed++) {
            struct exploration *search =
                explore_cell(&arena, &space, &space.defaults, NULL, 2, 0.005);
            struct simulator simulator = {.machine = table.machine,
                                          .rows = table.rows,
                                          .random = seed,
                                          .watch = apply_setting,
                                          .context = search};
            simulate(&simulator, &search->policy, INFINITY);
            found += search->found.end == SEARCH_FOUND_BETTER && search->found.best.values[0] == 4;
            assert_int_equal(search->faulty.values[0], 8);
        }
        assert_in_range(found, 98, 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_traces_and_times_each_row_once_and_attaches_once_a_program),
        cmocka_unit_test(tune_finds_the_best_right_setting),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

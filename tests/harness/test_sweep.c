/* Which rows a sweep visits, and how often. The linker puts a scripted worker in the real one's
 * place. */
#include "harness/driver/loop/sweep.h"
#include "tests/harness/unit.h"

#include <stdlib.h>

enum { ROWS = 24, SAMPLES = 72, USUAL_VISITS = 8, MOST_JOBS = (USUAL_VISITS + 2) * ROWS };

#define SHORT_SECONDS 35e-6
#define STALL_SECONDS 400e-6

struct scripted_row {
    double seconds;
    bool synchronizes;
    unsigned stalls;      /* a bit for each visit that has one */
    unsigned slow_visits; /* a bit for each that is slower by a tenth */
    unsigned fail_at;     /* a visit after the first, or 0 */
    unsigned visits, processes;
};

static struct script {
    struct arena arena;
    struct scripted_row rows[ROWS];
    struct random random;
    unsigned process;
    uint64_t keys[MOST_JOBS];
    size_t job_count, stop_at;
    struct result result;
} script;

void scripted_fresh_worker(struct campaign *campaign) __asm__("__wrap_campaign_fresh_worker");
enum step scripted_measure(struct campaign *campaign, const struct job *job, uint64_t key,
                           struct outcome *outcome,
                           struct error *error) __asm__("__wrap_campaign_measure");

void scripted_fresh_worker(struct campaign *campaign)
{
    (void)campaign;
    script.process++;
}

static void expect_new_key(uint64_t key)
{
    for (size_t i = 0; i < script.job_count; i++)
        assert_int_not_equal(script.keys[i], key);
    assert_in_range(script.job_count, 0, MOST_JOBS - 1);
    script.keys[script.job_count++] = key;
}

enum step scripted_measure(struct campaign *campaign, const struct job *job, uint64_t key,
                           struct outcome *outcome, struct error *error)
{
    (void)error;
    expect_new_key(key);
    if (script.job_count == script.stop_at)
        return STEP_STOPPED;
    struct scripted_row *row = &script.rows[strtoul(job->sides[0].module, NULL, 10)];
    unsigned visit = row->visits++;
    row->processes |= 1U << script.process;
    *outcome = (struct outcome){.sides[0].synchronizes = row->synchronizes};
    if (visit && visit == row->fail_at)
        outcome_end(outcome, ROW_ERROR, "wrong");
    for (int i = 0; i < SAMPLES; i++) {
        double seconds = row->seconds * (1 + 0.06 * random_normal(&script.random));
        if (row->slow_visits >> visit & 1)
            seconds *= 1.1;
        if (i == 0 && row->stalls >> visit & 1)
            seconds += STALL_SECONDS;
        series_add(campaign->arena, &outcome->sides[0].times, seconds);
        series_add(campaign->arena, &outcome->sides[0].clocks, 0);
    }
    return STEP_DONE;
}

static int start_script(void **state)
{
    (void)state;
    script = (struct script){.random.key = 1};
    for (size_t i = 0; i < ROWS; i++)
        script.rows[i] = (struct scripted_row){.seconds = SHORT_SECONDS, .synchronizes = true};
    return 0;
}

static int end_script(void **state)
{
    (void)state;
    arena_free(&script.arena);
    return 0;
}

/* Each row is a benchmark of its own, whose path is its number. */
static bool sweep(enum criterion criterion)
{
    struct arena *arena = &script.arena;
    struct plan plan = {.rows = ARENA_NEW(arena, struct plan_row, ROWS), .row_count = ROWS};
    for (size_t i = 0; i < ROWS; i++) {
        struct module *module = ARENA_NEW(arena, struct module, 1);
        struct plan_benchmark *benchmark = ARENA_NEW(arena, struct plan_benchmark, 1);
        module->path = arena_format(arena, "%zu", i);
        module->description = ARENA_NEW(arena, struct module_description, 1);
        *benchmark = (struct plan_benchmark){.module = module, .name = module->path};
        plan.rows[i] = (struct plan_row){.benchmark = benchmark, .index = i};
    }
    struct campaign *campaign = campaign_new(arena);
    struct error error = {0};
    campaign->quiet = true;
    campaign->settings.stopping.criterion = criterion;
    return sweep_run(campaign, &plan, &script.result, &error);
}

static const struct result_row *recorded(size_t index)
{
    return script.result.benchmarks[index].rows;
}

static void expect_visits(size_t index, unsigned visits, int processes)
{
    assert_int_equal(script.rows[index].visits, visits);
    assert_int_equal(__builtin_popcount(script.rows[index].processes), processes);
    assert_int_equal(row_timing(recorded(index))->count, visits * SAMPLES);
}

static void short_rows_are_revisited_and_synchronising_ones_most(void **state)
{
    (void)state;
    script.rows[0].seconds = 500e-6;
    script.rows[1].synchronizes = false;
    script.rows[2].seconds = 80e-6;
    assert_true(sweep(STOP_PRECISION));
    expect_visits(0, 1, 1);
    expect_visits(1, 2, 2);
    expect_visits(2, 3, 3);
    for (size_t i = 3; i < ROWS; i++)
        expect_visits(i, USUAL_VISITS, 3);
}

static void only_synchronising_rows_cost_a_third_process(void **state)
{
    (void)state;
    for (size_t i = 0; i < ROWS; i++)
        script.rows[i].synchronizes = false;
    script.rows[5].stalls = 1;
    assert_true(sweep(STOP_PRECISION));
    for (size_t i = 0; i < ROWS; i++) {
        expect_visits(i, 2, 2);
        assert_int_equal(script.rows[i].processes, script.rows[0].processes);
    }
}

static void another_criterion_gets_one_visit(void **state)
{
    (void)state;
    script.rows[0].stalls = 1;
    assert_true(sweep(STOP_SAMPLE_COUNT));
    for (size_t i = 0; i < ROWS; i++)
        expect_visits(i, 1, 1);
}

static void expect_stalls_left_out(size_t index, unsigned visits, unsigned stalls)
{
    assert_int_equal(script.rows[index].visits, visits);
    assert_int_equal(row_timing(recorded(index))->count, (visits - stalls) * SAMPLES);
    assert_int_equal(recorded(index)->stalled_samples, stalls * SAMPLES);
    assert_true(row_timing(recorded(index))->max < STALL_SECONDS);
    assert_near(row_timing(recorded(index))->mean / script.rows[index].seconds, 1, 0.006);
}

static void stalls_are_left_out_once_they_prove_rare(void **state)
{
    (void)state;
    script.rows[3].stalls = 1 << 2;
    script.rows[4].stalls = 1 << 0 | 1 << 7;
    script.rows[5].stalls = 1 << 1;
    script.rows[5].seconds = 80e-6;
    assert_true(sweep(STOP_PRECISION));
    expect_stalls_left_out(3, USUAL_VISITS, 1);
    expect_stalls_left_out(4, 2 * USUAL_VISITS, 2);
    expect_stalls_left_out(5, USUAL_VISITS, 1);
    expect_stalls_left_out(6, USUAL_VISITS, 0);
}

static void a_stall_in_one_visit_of_six_is_kept(void **state)
{
    (void)state;
    script.rows[5].stalls = 1 << 0 | 1 << 6 | 1 << 12 | 1 << 18;
    assert_true(sweep(STOP_PRECISION));
    expect_visits(5, 3 * USUAL_VISITS, 3);
    assert_int_equal(recorded(5)->stalled_samples, 0);
    assert_true(row_timing(recorded(5))->max > STALL_SECONDS);
}

static void a_visit_that_is_slower_throughout_is_kept(void **state)
{
    (void)state;
    script.rows[5].slow_visits = 1 << 2;
    assert_true(sweep(STOP_PRECISION));
    expect_visits(5, USUAL_VISITS, 3);
}

static void a_rare_slow_path_stays_in_the_mean(void **state)
{
    (void)state;
    script.rows[5].stalls = 0x55555555;
    assert_true(sweep(STOP_PRECISION));
    assert_near(row_timing(recorded(5))->mean, SHORT_SECONDS + STALL_SECONDS / (2 * SAMPLES),
                0.2e-6);
}

static void stalls_everywhere_cost_one_round_more(void **state)
{
    (void)state;
    for (size_t i = 0; i < ROWS; i++)
        script.rows[i].stalls = 3 + 4 * (unsigned)random_below(&script.random, 63);
    assert_true(sweep(STOP_PRECISION));
    assert_int_equal(script.job_count, (USUAL_VISITS + 1) * ROWS);
}

static void a_failure_in_the_last_visits_is_an_error_row(void **state)
{
    (void)state;
    script.rows[5].stalls = 3;
    script.rows[5].fail_at = USUAL_VISITS + 1;
    assert_true(sweep(STOP_PRECISION));
    assert_int_equal(recorded(5)->state, ROW_ERROR);
    assert_int_equal(script.rows[5].visits, USUAL_VISITS + 2);
}

static void a_stop_in_the_last_visits_leaves_the_sweep_incomplete(void **state)
{
    (void)state;
    script.rows[5].stalls = 3;
    script.stop_at = USUAL_VISITS * ROWS + 1;
    assert_false(sweep(STOP_PRECISION));
    assert_int_equal(script.result.benchmark_count, ROWS);
}

#define SCRIPTED(test) cmocka_unit_test_setup_teardown(test, start_script, end_script)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPTED(short_rows_are_revisited_and_synchronising_ones_most),
        SCRIPTED(only_synchronising_rows_cost_a_third_process),
        SCRIPTED(another_criterion_gets_one_visit),
        SCRIPTED(stalls_are_left_out_once_they_prove_rare),
        SCRIPTED(a_stall_in_one_visit_of_six_is_kept),
        SCRIPTED(a_visit_that_is_slower_throughout_is_kept),
        SCRIPTED(a_rare_slow_path_stays_in_the_mean),
        SCRIPTED(stalls_everywhere_cost_one_round_more),
        SCRIPTED(a_failure_in_the_last_visits_is_an_error_row),
        SCRIPTED(a_stop_in_the_last_visits_leaves_the_sweep_incomplete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "harness/worker/stopping.h"
#include "tests/harness/unit.h"

/* Samples of about `mean`, in the 32 ns steps of a GPU's timer, until the rule is met. */
static uint64_t samples_for(struct sampling rule, struct request request, double mean, double noise)
{
    struct arena arena = {0};
    struct stopping stopping = {.rule = &rule, .request = &request, .arena = &arena};
    struct random random = {.key = 1};
    do
        stopping_add(&stopping, round(mean * (1 + noise * random_normal(&random)) / 32e-9) * 32e-9);
    while (!stopping_is_done(&stopping));
    arena_free(&arena);
    return stopping.count;
}

static uint64_t samples_taken(struct sampling rule, double mean, double noise)
{
    return samples_for(rule, (struct request){0}, mean, noise);
}

static struct sampling rule_for(enum criterion criterion)
{
    struct sampling rule = default_sampling;
    rule.criterion = criterion;
    return rule;
}

static void precision_gives_short_calls_a_fixed_count_and_long_ones_a_time(void **state)
{
    (void)state;
    assert_int_equal(samples_taken(default_sampling, 20e-6, 0), 256);
    assert_int_equal(samples_taken(default_sampling, 250e-6, 0.001), 256);
    assert_int_equal(samples_taken(default_sampling, 400e-6, 0.001), 10);
    assert_in_range(samples_taken(default_sampling, 400e-6, 0.05), 24, 27);
    assert_int_equal(samples_taken(default_sampling, 1.1e-3, 0.05), 10);
    assert_int_equal(samples_taken(default_sampling, 20e-3, 0.05), 5);
}

static void a_request_replaces_the_criterion(void **state)
{
    (void)state;
    const struct request request = {.samples = 64, .least_samples = 4, .seconds = 3e-3};
    assert_int_equal(samples_for(rule_for(STOP_ENTROPY), request, 200e-6, 0.01), 64);
    assert_int_equal(samples_for(rule_for(STOP_ENTROPY), request, 400e-6, 0.01), 8);
    assert_int_equal(samples_for(rule_for(STOP_ENTROPY), request, 1, 0.01), 4);
}

static void stdrel_waits_for_its_time_and_then_for_the_noise(void **state)
{
    (void)state;
    struct sampling rule = rule_for(STOP_STDREL);
    assert_in_range(samples_taken(rule, 1e-3, 0.001), 500, 515);
    rule.min_time = 0;
    assert_int_equal(samples_taken(rule, 1e-3, 0.001), 10);
    /* Noise that will never be small is accepted once it stops changing. */
    assert_in_range(samples_taken(rule, 1e-3, 0.05), 128, 1100);
}

static void entropy_needs_more_samples_for_more_values(void **state)
{
    (void)state;
    uint64_t narrow = samples_taken(rule_for(STOP_ENTROPY), 8e-6, 0.05);
    assert_in_range(narrow, 250, 700);
    assert_in_range(samples_taken(rule_for(STOP_ENTROPY), 800e-6, 0.05), narrow + 300, 3000);
}

static void every_criterion_respects_min_samples(void **state)
{
    (void)state;
    for (enum criterion criterion = STOP_PRECISION; criterion <= STOP_SAMPLE_COUNT; criterion++) {
        struct sampling rule = rule_for(criterion);
        rule.min_samples = 777;
        assert_int_equal(samples_taken(rule, 1e-3, 0), 777);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(precision_gives_short_calls_a_fixed_count_and_long_ones_a_time),
        cmocka_unit_test(a_request_replaces_the_criterion),
        cmocka_unit_test(stdrel_waits_for_its_time_and_then_for_the_noise),
        cmocka_unit_test(entropy_needs_more_samples_for_more_values),
        cmocka_unit_test(every_criterion_respects_min_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

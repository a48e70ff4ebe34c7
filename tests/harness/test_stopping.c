#include "harness/worker/stopping.h"
#include "tests/harness/unit.h"

/* Samples of about `mean`, in the 32 ns steps of a GPU's timer, until the rule is met. */
static uint64_t samples_taken(struct stopping_rule rule, double mean, double noise)
{
    struct arena arena = {0};
    struct stopping stopping = {.rule = &rule, .arena = &arena, .patience = 0.02};
    struct random random = {.key = 1};
    double elapsed = 0;
    for (uint64_t wanted = 1; wanted; wanted = stopping_wanted(&stopping, elapsed)) {
        for (uint64_t i = 0; i < wanted && i < 32; i++) {
            double seconds = round(mean * (1 + noise * random_normal(&random)) / 32e-9) * 32e-9;
            stopping_add(&stopping, seconds);
            elapsed += seconds;
        }
    }
    arena_free(&arena);
    return stopping.count;
}

static struct stopping_rule rule_for(enum criterion criterion)
{
    struct stopping_rule rule = default_stopping_rule;
    rule.criterion = criterion;
    return rule;
}

static void precision_follows_the_noise_up_to_a_time_limit(void **state)
{
    (void)state;
    assert_int_equal(samples_taken(default_stopping_rule, 1e-3, 0.001), 10);
    assert_in_range(samples_taken(default_stopping_rule, 20e-6, 0.02), 300, 520);
    assert_in_range(samples_taken(default_stopping_rule, 20e-6, 0.2), 980, 1060);
}

static void precision_queues_no_more_than_its_time_limit_holds(void **state)
{
    (void)state;
    for (uint64_t fitting = 21; fitting < 200; fitting++)
        assert_in_range(samples_taken(default_stopping_rule, 0.02 / (double)fitting, 0.02), fitting,
                        fitting + 1);
}

static void stdrel_waits_for_its_time_and_then_for_the_noise(void **state)
{
    (void)state;
    struct stopping_rule rule = rule_for(STOP_STDREL);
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

static void every_criterion_respects_min_samples_and_the_timeout(void **state)
{
    (void)state;
    for (enum criterion criterion = STOP_PRECISION; criterion <= STOP_SAMPLE_COUNT; criterion++) {
        struct stopping_rule rule = rule_for(criterion);
        rule.min_samples = 777;
        assert_int_equal(samples_taken(rule, 1e-3, 0), 777);
        rule.timeout = 0.1;
        assert_in_range(samples_taken(rule, 1e-3, 0), 100, 115);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(precision_follows_the_noise_up_to_a_time_limit),
        cmocka_unit_test(precision_queues_no_more_than_its_time_limit_holds),
        cmocka_unit_test(stdrel_waits_for_its_time_and_then_for_the_noise),
        cmocka_unit_test(entropy_needs_more_samples_for_more_values),
        cmocka_unit_test(every_criterion_respects_min_samples_and_the_timeout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

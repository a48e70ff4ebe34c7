#include "compare/history/steps.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

enum { RUNS = 200, SERIES = 1000 };

/* About 1% of noise, with a long upper tail. */
static void fill(double *values, unsigned short seed[3])
{
    for (size_t i = 0; i < RUNS; i++)
        values[i] =
            1 + 0.02 * (erand48(seed) - erand48(seed)) + (erand48(seed) < 0.02 ? erand48(seed) : 0);
}

static void scale(double *values, size_t first, size_t end, double factor)
{
    for (size_t i = first; i < end; i++)
        values[i] *= factor;
}

static size_t count_steps(const double *values, size_t count, struct step *first)
{
    struct arena arena = {0};
    struct step *steps = NULL;
    const size_t found =
        find_steps(&arena, values, count, &(struct step_rule){0.05 / SERIES, 0.01}, &steps);
    *first = found ? steps[0] : (struct step){0};
    arena_free(&arena);
    return found;
}

static void noise_and_spikes_are_no_steps(void **state)
{
    unsigned short seed[3] = {1};
    size_t found = 0;
    (void)state;
    for (int series = 0; series < SERIES; series++) {
        double values[RUNS];
        struct step step;
        fill(values, seed);
        values[series % RUNS] *= 3;
        found += count_steps(values, RUNS, &step);
    }
    assert_int_equal(found, 0);
}

static void steps_are_found_with_their_sizes(void **state)
{
    unsigned short seed[3] = {2};
    size_t placed = 0;
    size_t covered = 0;
    (void)state;
    for (int series = 0; series < SERIES; series++) {
        double values[RUNS];
        struct step step;
        const size_t at = 10 + (size_t)series % (RUNS - 20);
        fill(values, seed);
        scale(values, at, RUNS, 1.05);
        placed += count_steps(values, RUNS, &step) == 1 && step.at + 1 >= at && step.at <= at + 1;
        covered += step.low <= 0.05 && step.high >= 0.05;
    }
    assert_in_range(placed, 950, SERIES);
    assert_in_range(covered, 930, SERIES);
}

static void a_step_and_its_revert_are_two(void **state)
{
    double values[RUNS];
    struct step step;
    (void)state;
    fill(values, (unsigned short[3]){3});
    scale(values, 90, 105, 1.2);
    assert_int_equal(count_steps(values, RUNS, &step), 2);
    assert_int_equal(step.at, 90);
}

static void short_and_constant_series(void **state)
{
    const double values[] = {0, 0, 0, 0, 7, 7, 7, 7};
    struct step step;
    (void)state;
    for (size_t count = 0; count <= 6; count++)
        assert_int_equal(count_steps(values, count, &step), 0);
    assert_int_equal(count_steps(values, COUNT_OF(values), &step), 1);
    assert_true(isinf(step.change));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(noise_and_spikes_are_no_steps),
                                       cmocka_unit_test(steps_are_found_with_their_sizes),
                                       cmocka_unit_test(a_step_and_its_revert_are_two),
                                       cmocka_unit_test(short_and_constant_series)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

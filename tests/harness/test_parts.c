/* Seeded properties of the harness's small parts. */
#include "harness/driver/plan/shard.h"
#include "harness/protocol/value.h"
#include "harness/protocol/visit.h"
#include "harness/worker/device/device.h"
#include "tests/harness/unit.h"

#include <string.h>

static void inputs_vary_and_leave_the_extremes_free(void **state)
{
    (void)state;
    for (wm_type type = WM_I8; type <= WM_F64; type++) {
        struct pattern pattern = {.type = type, .count = 1, .key = 0};
        int negative = 0;
        for (; pattern.key < 4000; pattern.key++) {
            struct element element = {0};
            host_device.fill(element.bytes, &pattern);
            wm_value value = element_value(type, &element);
            negative += value.real < 0;
            if (wm_is_float(type))
                assert_true(value.real >= -1 && value.real < 1);
            else
                assert_true(value.integer > wm_lowest(type).integer &&
                            value.integer < wm_highest(type).integer);
        }
        assert_in_range(negative, 1850, 2150);
    }
}

static void a_range_of_integers_reaches_both_ends(void **state)
{
    (void)state;
    int seen[4] = {0};
    struct pattern pattern = {.type = WM_I128, .low = -2, .high = 1};
    for (uint64_t i = 0; i < 1000; i++) {
        int value = (int)pattern_integer(&pattern, i, sizeof(wm_i128)) + 2;
        assert_in_range(value, 0, 3);
        seen[value]++;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(seen[i], 200, 300);
}

static void floats_match_by_bits_or_by_tolerance(void **state)
{
    (void)state;
    const struct match_rule exact = {0};
    const struct match_rule loose = {.absolute_tolerance = 0.5, .relative_tolerance = 0.1};
    assert_false(reals_match(-0.0, 0.0, &exact));
    assert_true(reals_match(NAN, -NAN, &exact));
    assert_true(reals_match(11.4, 10, &loose));
    assert_false(reals_match(11.6, 10, &loose));
    assert_false(reals_match(NAN, 10, &loose));
    assert_false(reals_match(10, INFINITY, &loose));
}

static void visits_survive_the_wire(void **state)
{
    (void)state;
    struct random random = {.key = 4};
    for (int trial = 0; trial < 50; trial++) {
        struct arena arena = {0};
        struct figure figure = {.name = "a \"name\"\n",
                                .value = trial ? random_normal(&random) : INFINITY};
        struct visit visit = {.reason = "two\nlines",
                              .walltime = random_unit(&random),
                              .figures = &figure,
                              .figure_count = 1};
        struct series *times = &visit.times[trial % TIMERS];
        for (uint64_t count = 1 + random_below(&random, 40); count; count--)
            series_add(&arena, times, random_unit(&random));

        struct message message = wire_encode(&arena, visit_code, &visit);
        struct visit again;
        assert_true(visit_decode(&arena, message, &again));
        assert_true(again.walltime == visit.walltime && again.figures->value == figure.value);
        assert_string_equal(again.figures->name, figure.name);
        assert_string_equal(again.reason, visit.reason);
        assert_memory_equal(again.times[trial % TIMERS].values, times->values,
                            times->count * sizeof(float));
        message.size = random_below(&random, message.size);
        assert_false(visit_decode(&arena, message, &again));
        arena_free(&arena);
    }
}

static void shards_part_the_rows_evenly(void **state)
{
    (void)state;
    struct random random = {.key = 5};
    for (int trial = 0; trial < 100; trial++) {
        struct arena arena = {0};
        double costs[60];
        int taken[60] = {0};
        size_t count = random_below(&random, 60);
        struct result_shard shard = {.count = 1 + (unsigned)random_below(&random, 7)};
        for (size_t i = 0; i < count; i++)
            costs[i] = pow(random_unit(&random), 4);
        double least = INFINITY;
        double most = 0;
        for (shard.index = 1; shard.index <= shard.count; shard.index++) {
            size_t rows[60];
            for (size_t i = 0; i < count; i++)
                rows[i] = i;
            double load = 0;
            for (size_t i = keep_shard(&arena, rows, sizeof *rows, costs, count, &shard); i--;) {
                taken[rows[i]]++;
                load += costs[rows[i]];
            }
            least = fmin(least, load);
            most = fmax(most, load);
        }
        for (size_t i = 0; i < count; i++)
            assert_int_equal(taken[i], 1);
        assert_true(most - least <= 1);
        arena_free(&arena);
    }
}

static void assert_axis(const char *text, const char *wanted)
{
    struct arena arena = {0};
    struct selection selection = {.arena = &arena};
    struct error error;
    const char *found = selection_add_axis(&selection, text, &error) ? "" : error.text;
    for (size_t i = 0; selection.common_axes.count && i < selection.common_axes.items->value_count;
         i++)
        found = arena_format(&arena, "%s<%s>", found, selection.common_axes.items->values[i]);
    assert_string_equal(found, wanted);
    arena_free(&arena);
}

static void axis_options_are_read_as_nvbench_writes_them(void **state)
{
    (void)state;
    assert_axis("T=[I8, F32]", "<I8><F32>");
    assert_axis("Elements[pow2] = [4:12:4]", "<16><256><4096>");
    assert_axis("Elements=2^3", "<8>");
    assert_axis("Ratio=[0:0.3:0.1,1]", "<0><0.1><0.2><0.3><1>");
    assert_axis("N=[3:1:-1]", "<3><2><1>");
    assert_axis("Op=[cub::Sum]", "<cub::Sum>");
    assert_axis("N=[1:2:0]", "<1:2:0>");
    assert_axis("N[pow2]=63", "N[pow2]=63: '63' is not an exponent from 0 to 62");
    assert_axis("N=[", "N=[: the list has no closing ]");
    assert_axis("N=[]", "N=[]: a value is empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_vary_and_leave_the_extremes_free),
        cmocka_unit_test(a_range_of_integers_reaches_both_ends),
        cmocka_unit_test(floats_match_by_bits_or_by_tolerance),
        cmocka_unit_test(visits_survive_the_wire),
        cmocka_unit_test(shards_part_the_rows_evenly),
        cmocka_unit_test(axis_options_are_read_as_nvbench_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

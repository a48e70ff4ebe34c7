/* The tuner's pure parts: the search against made-up times, the acceptance, and the table. */
#include "harness/driver/tune/acceptance.h"
#include "harness/driver/tune/search.h"
#include "harness/driver/tune/table.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

enum { AXES = 3, VALUES = 6, ROWS = 2 };

static const int64_t digits[VALUES] = {0, 1, 2, 3, 4, 5};
static const struct space small = {.axes = {{"A", digits, VALUES}}, .axis_count = 1};
static const struct space large = {
    .axes = {{"A", digits, VALUES}, {"B", digits, VALUES}, {"C", digits, VALUES}},
    .axis_count = AXES};

static struct arena arena;

static int free_arena(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static uint64_t draw(uint64_t *state, uint64_t limit)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return (*state >> 33) % limit;
}

/* For `small`: a time for each value and row, or one of these. */
enum { WRONG = -1, WRONG_ON_PROBES = -2, SKIPS = -3, STOPS = -4 };

struct script {
    double times[VALUES][ROWS];
    size_t readings[VALUES];
};

static struct time_reading read_script(void *context, const struct setting *setting, size_t row,
                                       enum effort effort)
{
    struct script *script = context;
    double time = script->times[setting->values[0]][row];
    script->readings[setting->values[0]]++;
    if (time == WRONG || (time == WRONG_ON_PROBES && effort == EFFORT_CAREFUL))
        return (struct time_reading){.state = READING_WRONG};
    if (time == SKIPS || time == STOPS)
        return (struct time_reading){.state = time == SKIPS ? READING_SKIPPED : READING_STOPPED};
    return (struct time_reading){READING_TIMED, time == WRONG_ON_PROBES ? 0.1 : time, 0};
}

static struct search_result search_script(struct script *script)
{
    return search_settings(&arena, &small, &small.defaults, NULL,
                           &(struct stopwatch){read_script, script, ROWS, 0.005});
}

static void test_search_ends(void **state)
{
    (void)state;
    struct {
        struct script script;
        enum search_end end;
        int64_t best;
    } cases[] = {
        {{.times = {{9, 9}, {8, 9}, {7, 7}, {WRONG, 1}, {1, WRONG}, {1, SKIPS}}},
         SEARCH_FOUND_BETTER,
         2},
        {{.times = {{9, 9}, {1, 10}, {8, 9}, {9, 9}, {9, 9}, {9, 9}}}, SEARCH_FOUND_BETTER, 2},
        {{.times = {{9, 9},
                    {WRONG_ON_PROBES, 1},
                    {WRONG_ON_PROBES, 2},
                    {WRONG_ON_PROBES, 3},
                    {WRONG_ON_PROBES, 4},
                    {8, 8}}},
         SEARCH_FOUND_BETTER,
         5},
        {{.times = {{9, SKIPS}, {8, SKIPS}, {9, 1}, {9, 1}, {9, 1}, {9, 1}}},
         SEARCH_FOUND_BETTER,
         1},
        {{.times = {{9, 9}, {8.99, 8.99}, {9, 9}, {10, 9}, {9, 9}, {9, 9}}},
         SEARCH_NOTHING_BETTER,
         0},
        {{.times = {{1, WRONG}, {9, 9}, {8, 8}, {9, 9}, {9, 9}, {9, 9}}}, SEARCH_FOUND_RIGHT, 2},
        {{.times =
              {{WRONG, 1}, {WRONG, 1}, {1, WRONG}, {WRONG_ON_PROBES, 1}, {SKIPS, 1}, {WRONG, 1}}},
         SEARCH_ALL_WRONG,
         0},
        {{.times = {{SKIPS, SKIPS}}}, SEARCH_SKIPPED, 0},
        {{.times = {{9, 9}, {1, 1}, {STOPS, 1}}}, SEARCH_STOPPED, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct search_result result = search_script(&cases[i].script);
        assert_int_equal(result.end, cases[i].end);
        assert_int_equal(result.best.values[0], cases[i].best);
    }
}

static void test_a_clear_loser_costs_one_reading(void **state)
{
    (void)state;
    struct script script = {.times = {{9, 9}, {20, 1}, {WRONG, 1}, {5, 5}, {9, 9}, {9, 9}}};
    struct search_result result = search_script(&script);
    assert_int_equal(script.readings[1], 1);
    assert_int_equal(script.readings[2], 1);
    assert_int_equal(script.readings[3], 2 * ROWS);
    assert_int_equal(result.pruned, 1);
    assert_int_equal(result.wrong, 1);
    assert_int_equal(result.tried, VALUES);
}

/* Each step away from the best setting costs 10%, and readings scatter by 1%. */
struct valley {
    struct setting best;
    uint64_t random;
};

static struct time_reading read_valley(void *context, const struct setting *setting, size_t row,
                                       enum effort effort)
{
    (void)effort;
    struct valley *valley = context;
    double time = (double)(row + 1) * (0.99 + 1e-4 * (double)draw(&valley->random, 200));
    for (size_t i = 0; i < AXES; i++)
        time *= pow(1.1, (double)llabs(setting->values[i] - valley->best.values[i]));
    return (struct time_reading){READING_TIMED, time, 0.006 * time};
}

static void test_a_large_space_is_searched_in_few_steps(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct valley valley = {.random = seed};
        for (size_t i = 0; i < AXES; i++)
            valley.best.values[i] = (int64_t)draw(&valley.random, VALUES);
        const struct setting outside = {{7, 7, 7}};
        struct search_result result =
            search_settings(&arena, &large, seed % 2 ? &outside : &large.defaults, NULL,
                            &(struct stopwatch){read_valley, &valley, ROWS, 0.005});
        assert_true(settings_equal(&result.best, &valley.best));
        assert_true(seed % 2 || result.tried < VALUES * VALUES * VALUES / 5);
    }
}

static struct ab_answer answer(enum trend trend, double change, double margin)
{
    return (struct ab_answer){.found.estimate = {change, change - margin, change + margin},
                              .trend = trend};
}

static void test_acceptances(void **state)
{
    (void)state;
    const struct ab_answer fast = answer(TREND_FAST, -0.19, 0.01);
    const struct ab_answer barely = answer(TREND_FAST, -0.006, 0.001);
    const struct ab_answer same = answer(TREND_SAME, 0, 0.005);
    const struct {
        struct ab_answer rows[ROWS];
        enum acceptance_kind kind;
    } cases[] = {
        {{fast, same}, ACCEPTANCE_CHANGED},
        {{fast, answer(TREND_UNDECIDED, 0.01, 0.015)}, ACCEPTANCE_CHANGED},
        {{fast, answer(TREND_SLOW, 0.006, 0.001)}, ACCEPTANCE_REFUSED},
        {{fast, answer(TREND_UNDECIDED, 0.01, 0.03)}, ACCEPTANCE_REFUSED},
        {{same, answer(TREND_UNDECIDED, -0.2, 0.21)}, ACCEPTANCE_UNCONFIRMED},
        {{barely, answer(TREND_UNDECIDED, 0.014, 0.015)}, ACCEPTANCE_UNCONFIRMED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct acceptance acceptance = accept_setting(cases[i].rows, ROWS);
        assert_int_equal(acceptance.kind, cases[i].kind);
        assert_int_equal(acceptance.culprit, acceptance.kind == ACCEPTANCE_REFUSED);
    }
    assert_true(fabs(accept_setting(cases[0].rows, ROWS).diff + 0.1) < 1e-12);
}

static bool read_text(struct tuned_table *table, const char *text, struct error *error)
{
    char path[] = "/tmp/tuned-XXXXXX";
    int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    *table = (struct tuned_table){.arena = &arena, .space = &small};
    bool read = tuned_table_read(table, path, error);
    unlink(path);
    return read;
}

static struct tuned_table written_and_read(const struct tuned_table *table)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    tuned_table_write(table, stream);
    fclose(stream);
    struct tuned_table again;
    struct error error;
    assert_true(read_text(&again, text, &error));
    free(text);
    return again;
}

enum { SIZES = 12, KINDS = 4 };

static struct coverage coverage_of(uint64_t kind, uint64_t min, uint64_t max)
{
    return (struct coverage){kind / 2 ? 90 : WM_HOST_SM, kind % 2 ? WM_F64 : WM_I8, min,
                             max == SIZES - 1 ? UINT64_MAX : max};
}

/* Through wm_find_tuned, as a benchmark would look. */
static void expect_lookups(const struct tuned_table *table, int64_t expected[KINDS][SIZES])
{
    wm_tuned *lines = ARENA_NEW(&arena, wm_tuned, table->count + 1);
    memcpy(lines, table->lines, table->count * sizeof *lines);
    for (uint64_t i = 0; i < KINDS * SIZES; i++) {
        struct coverage at = coverage_of(i / SIZES, 0, i % SIZES);
        const wm_tuned *line = wm_find_tuned(lines, at.sm, at.type, at.max_elements);
        assert_int_equal(line ? line->values[0] : 0, expected[i / SIZES][i % SIZES]);
        assert_int_equal(tuned_table_find(table, at.sm, at.type, at.max_elements).values[0],
                         expected[i / SIZES][i % SIZES]);
    }
}

static void test_a_change_reaches_its_sizes_and_no_others(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct tuned_table table = {.arena = &arena, .space = &small};
        int64_t expected[KINDS][SIZES] = {0};
        uint64_t random = seed;
        for (int step = 0; step < 20; step++) {
            uint64_t kind = draw(&random, KINDS);
            uint64_t min = draw(&random, SIZES);
            uint64_t max = min + draw(&random, SIZES - min);
            struct setting setting = {{(int64_t)draw(&random, 4) - 1}};
            struct coverage coverage = coverage_of(kind, min, max);
            tuned_table_set(&table, &coverage, &setting);
            table = written_and_read(&table);
            for (uint64_t size = min; size <= max; size++)
                expected[kind][size] = setting.values[0];
            expect_lookups(&table, expected);
        }
    }
}

#define HEADING "/* warpmark tune, format 1: sm, type, max_elements, {A} */\n"

static void test_a_table_is_read_as_a_compiler_would_or_not_at_all(void **state)
{
    (void)state;
    static const char *const refused[] = {
        "{90, WM_I8, 5, {1}},\n",
        "/* warpmark tune, format 1: sm, type, max_elements, {B} */\n",
        "/* warpmark tune, format 2: sm, type, max_elements, {A} */\n",
        HEADING "{90, WM_I8, 5, {010}},\n",
        HEADING "{90, WM_I8, 5, {1 0}},\n",
        HEADING "{90, WM_I8, 5, {1, 2}},\n",
        HEADING "{90, WM_I8, -5, {1}},\n",
        HEADING "{90, WM_I9, 5, {1}},\n",
        HEADING "{0, WM_I8, 5, {1}},\n",
        HEADING "{90, WM_I8, 5, {1}},\n{90, WM_I8, 4, {2}},\n",
        HEADING "{90, WM_I8, 5, {1}}, /* note */\n",
        HEADING "{90, WM_I8, 5",
    };
    struct tuned_table table;
    struct error error;
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(read_text(&table, refused[i], &error));
        assert_non_null(strstr(error.text, ": line "));
    }
    assert_true(read_text(&table, "\n" HEADING "\r\n\t{ 90,WM_I8, 5, {3} },\r\n", &error));
    assert_int_equal(tuned_table_find(&table, 90, WM_I8, 5).values[0], 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_search_ends),
        cmocka_unit_test(test_a_clear_loser_costs_one_reading),
        cmocka_unit_test(test_a_large_space_is_searched_in_few_steps),
        cmocka_unit_test(test_acceptances),
        cmocka_unit_test(test_a_change_reaches_its_sizes_and_no_others),
        cmocka_unit_test(test_a_table_is_read_as_a_compiler_would_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena) != 0;
}

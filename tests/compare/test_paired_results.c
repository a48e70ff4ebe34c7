/* Judging what `ab` stores. */
#include "compare/compare.h"
#include "tests/results/examples.h"

#include "compare/render/render.h"
#include "results/migration/process_times.h"
#include "results/write.h"

#include <math.h>
#include <string.h>

enum { PROCESSES = 8 };

/* How one side of the second row fared. The first row is always the same on both. */
enum fate { TIMED, ABSENT, SKIPPED, STOOD_DOWN, FAILED };

/* The means and their wide noise would say SAME, so any other verdict is from the processes. */
static struct result_row *add_row(struct arena *arena, struct result *result, const char *label,
                                  double time, double scatter)
{
    double *times = ARENA_NEW(arena, double, PROCESSES);
    for (size_t i = 0; i < PROCESSES; i++)
        times[i] = time * (i / 2 % 2 ? 1 + scatter : 1 / (1 + scatter));
    struct result_row *row = result_add_row(arena, result->benchmarks);
    *ARENA_APPEND(arena, row->axes, row->axis_count) =
        (struct axis_value){"N", AXIS_INT, false, label};
    const struct process_values values = {.typical = times, .count = PROCESSES};
    struct measurement *measured = row_add_value(arena, row, METRIC(CPU_TIME), 1);
    measured->timing->noise = 0.5;
    measured->processes = arena_copy(arena, &values, 1, sizeof values);
    row->plan_index = result->benchmarks->row_count - 1;
    return row;
}

static struct result *new_side(struct arena *arena, const char *name)
{
    struct result *result = ARENA_NEW(arena, struct result, 1);
    result->pairing =
        (struct result_pairing){.table_rows = 4, .confidence = 0.95, .min_effect = 0.005};
    result_add_benchmark(arena, result, name);
    add_row(arena, result, "0", 1e-4, 0);
    return result;
}

static struct result *new_run(struct arena *arena)
{
    struct result *cmp = new_side(arena, "new");
    cmp->reference = new_side(arena, "old");
    return cmp;
}

/* By way of the file, as `compare AB.json` gets it. */
static const struct comparison *judged(struct arena *arena, struct result *run,
                                       const struct compare_options *options)
{
    struct error error;
    struct result_pair *files = ARENA_NEW(arena, struct result_pair, 1);
    migrate_process_times(arena, run);
    files->cmp = parsed(arena, written(arena, run, result_write_json));
    files->ref = files->cmp->reference;
    const struct comparison *comparison = compare_results(arena, files, 1, options, &error);
    if (!comparison)
        fail_msg("%s", error.text);
    return comparison;
}

static struct result *run_of_each_verdict(struct arena *arena)
{
    struct result *run = new_run(arena);
    add_row(arena, run, "1", 1.03e-4, 0.001);
    add_row(arena, run, "2", 0.97e-4, 0.001);
    add_row(arena, run, "3", 1.1e-4, 0.3);
    for (size_t i = 1; i < run->benchmarks[0].row_count; i++)
        add_row(arena, run->reference, run->benchmarks[0].rows[i].axes[0].text, 1e-4, 0);
    return run;
}

static void the_processes_decide(void **arena)
{
    static const enum verdict wanted[] = {VERDICT_SAME, VERDICT_SLOW, VERDICT_FAST,
                                          VERDICT_UNKNOWN};
    static const struct compare_options options = {0};
    const struct compared_table *table =
        judged(*arena, run_of_each_verdict(*arena), &options)->tables;
    assert_string_equal(table->title, "old vs. new");
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_int_equal(table->rows[i].verdict, wanted[i]);
    assert_true(fabs(table->rows[1].cmp.value - 1.03e-4) < 1e-12);
    assert_true(table->rows[1].low > 0.02 && table->rows[1].low < 0.03);
    assert_true(table->rows[1].high > 0.03 && table->rows[1].high < 0.04);
}

static void an_undecided_row_neither_passes_nor_fails(void **arena)
{
    struct budget budget = {.text = "5", .limit = 0.05};
    const struct compare_options options = {.budgets = &budget, .budget_count = 1};
    const struct comparison *comparison = judged(*arena, run_of_each_verdict(*arena), &options);
    assert_int_equal(comparison->counts[VERDICT_FAIL], 0);
    assert_int_equal(comparison->open_count, 1);
    assert_true(comparison->tables[0].rows[3].open);
}

/* Of a row that `ab` called SAME at a wider budget, now under one of 5%. */
static struct compared_row row_with_interval(struct arena *arena, double low, double high,
                                             bool strict)
{
    struct budget budget = {.text = "5", .limit = 0.05};
    const struct compare_options options = {
        .budgets = &budget, .budget_count = 1, .strict = strict};
    struct result *run = new_run(arena);
    const struct paired_outcome outcome = {1e-4,       1e-4 * (1 + (low + high) / 2), low, high,
                                           TREND_SAME, .processes = PROCESSES};
    const struct process_values values = {.outcome = &outcome};
    row_find(run->benchmarks->rows, METRIC(CPU_TIME))->processes = &values;
    run->benchmarks->rows->check = CHECK_UNCHECKED;
    struct error error;
    const struct result_pair files = {.ref = run->reference, .cmp = run};
    return *compare_results(arena, &files, 1, &options, &error)->tables->rows;
}

static void the_interval_alone_is_held_against_the_budget_and_its_tolerance(void **arena)
{
    assert_int_equal(row_with_interval(*arena, 0.051, 0.055, false).verdict, VERDICT_FAIL);
    assert_int_equal(row_with_interval(*arena, -0.03, 0.059, false).verdict, VERDICT_SAME);
    assert_true(row_with_interval(*arena, 0.049, 0.059, false).excused);
    assert_true(row_with_interval(*arena, -0.03, 0.061, false).open);
    assert_true(row_with_interval(*arena, 0.049, 0.5, false).open);
}

static void strict_fails_an_open_row_but_not_an_unchecked_one(void **arena)
{
    assert_int_equal(row_with_interval(*arena, -0.01, 0.01, true).verdict, VERDICT_SAME);
    assert_int_equal(row_with_interval(*arena, -0.03, 0.061, true).verdict, VERDICT_FAIL);
}

static void the_table_shows_intervals_and_undecided_rows(void **arena)
{
    static const struct compare_options options = {0};
    char *text = ARENA_NEW(*arena, char, 4096);
    FILE *stream = fmemopen(text, 4095, "w");
    comparison_write_markdown(judged(*arena, run_of_each_verdict(*arena), &options), false, stream);
    fclose(stream);
    assert_non_null(strstr(text, "Interval |  Status"));
    assert_non_null(strstr(text, "+0.00% to +0.00% |   SAME"));
    assert_non_null(strstr(text, "- ????, N=3: undecided"));
}

static void add_fate(struct arena *arena, struct result *side, enum fate fate)
{
    if (fate == ABSENT)
        return;
    struct result_row *row = add_row(arena, side, "1", 1e-4, 0);
    if (fate != TIMED)
        row->state = fate == FAILED ? ROW_ERROR : ROW_SKIPPED;
    row->skipped_with_other_side = fate == STOOD_DOWN;
}

static void one_sided_trouble_never_passes(void **arena)
{
    static const struct {
        enum fate ref, cmp;
        enum verdict verdict;
    } cases[] = {
        {FAILED, TIMED, VERDICT_FAIL},       {FAILED, STOOD_DOWN, VERDICT_FAIL},
        {FAILED, ABSENT, VERDICT_FAIL},      {STOOD_DOWN, FAILED, VERDICT_FAIL},
        {ABSENT, FAILED, VERDICT_FAIL},      {TIMED, SKIPPED, VERDICT_FAIL},
        {STOOD_DOWN, SKIPPED, VERDICT_FAIL}, {STOOD_DOWN, ABSENT, VERDICT_FAIL},
        {SKIPPED, STOOD_DOWN, VERDICT_NEW},  {ABSENT, STOOD_DOWN, VERDICT_NEW},
        {SKIPPED, SKIPPED, VERDICT_SKIPPED},
    };
    static const struct compare_options options = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct result *run = new_run(*arena);
        add_fate(*arena, run->reference, cases[i].ref);
        add_fate(*arena, run, cases[i].cmp);
        assert_int_equal(judged(*arena, run, &options)->tables[0].rows[1].verdict,
                         cases[i].verdict);
    }
}

static void a_removed_and_an_added_benchmark_are_no_pair(void **arena)
{
    static const struct compare_options options = {.allow_missing = true};
    struct error error;
    struct result *run = new_run(*arena);
    const struct result_pair files = {.ref = run->reference, .cmp = run};
    run->benchmarks[0].rows[0].plan_index = 1;
    assert_null(compare_results(*arena, &files, 1, &options, &error));
    assert_non_null(strstr(error.text, "the reference has old; the candidate has new"));
    run->shard = (struct result_shard){.index = 1, .count = 2};
    assert_int_equal(judged(*arena, run, &options)->counts[VERDICT_MISSING], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_processes_decide),
        ARENA_TEST(an_undecided_row_neither_passes_nor_fails),
        ARENA_TEST(the_interval_alone_is_held_against_the_budget_and_its_tolerance),
        ARENA_TEST(strict_fails_an_open_row_but_not_an_unchecked_one),
        ARENA_TEST(the_table_shows_intervals_and_undecided_rows),
        ARENA_TEST(one_sided_trouble_never_passes),
        ARENA_TEST(a_removed_and_an_added_benchmark_are_no_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

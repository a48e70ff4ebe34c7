#include "compare/compare.h"
#include "tests/results/examples.h"

#include "compare/render/render.h"
#include "compare/report/report.h"

#include <math.h>
#include <string.h>

#define TITLES "| N | Ref Time | Ref Noise | Cmp Time | Cmp Noise |\n|-|-|-|-|-|\n"
#define ROW "| 2^4 | 2.000 us | 1.00% | 3.000 ms | inf |\n"

static void tables_are_found_among_prose(void **arena)
{
    const struct result *result = fixture(*arena, "pasted.md");
    const struct result_row *refs = result->reference->benchmarks[0].rows;
    const struct result_row *cmps = result->benchmarks[0].rows;
    assert_int_equal(result->benchmark_count, 1);
    assert_int_equal(result->benchmarks[0].row_count, 3);
    assert_string_equal(result->benchmarks[0].name, "sum");
    assert_string_equal(result->devices[0].name, "Example GPU");
    assert_string_equal(row_label(*arena, &cmps[1]), "T{ct}=I8 Elements=2^28");
    /* Both times print as 1.000 ms; only the Diff column has the change. */
    assert_true(fabs(row_statistics(&cmps[1], METRIC(GPU_TIME)).mean -
                     row_statistics(&refs[1], METRIC(GPU_TIME)).mean - 0.8e-6) < 1e-9);
    assert_same_number(row_statistics(&cmps[2], METRIC(GPU_TIME)).noise, INFINITY);
}

static void pasted_forms_give_the_same_rows(void **arena)
{
    static const char *const forms[] = {
        "```\n" TITLES ROW ROW "```\n",
        TITLES "\n" ROW "\nsome | prose\n" ROW,
        "> " TITLES "> " ROW "- " ROW,
        "N | Ref Time | Ref Noise | Cmp Time | Cmp Noise\r\n:-:|--|--|--|--\r\n"
        "2^4 | 2.000 \u00b5s | 1.00 % | **3.000 ms** | inf%\r\n"
        "`2^4` | 2000\u00a0ns | 1% | 0.003 s |\tinf\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct result *result = parsed(*arena, forms[i]);
        assert_int_equal(result->benchmarks[0].row_count, 2);
        for (size_t k = 0; k < 2; k++) {
            assert_string_equal(result->benchmarks[0].rows[k].axes[0].text, "16");
            assert_same_number(
                row_statistics(&result->benchmarks[0].rows[k], METRIC(GPU_TIME)).mean, 0.003);
            assert_same_number(
                row_statistics(&result->reference->benchmarks[0].rows[k], METRIC(GPU_TIME)).mean,
                2e-6);
            assert_same_number(
                row_statistics(&result->reference->benchmarks[0].rows[k], METRIC(GPU_TIME)).noise,
                0.01);
        }
    }
}

static void a_table_from_a_web_page_or_a_mail_is_read(void **arena)
{
    static const char *const spaces[] = {"\u00a0", "\u202f", "\u2009", "&nbsp;", " \u200b"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        const char *text = "";
        for (const char *at = "# sum\n" TITLES ROW; *at; at++)
            text = *at == ' ' ? arena_format(*arena, "%s%s", text, spaces[i])
                              : arena_format(*arena, "%s%c", text, *at);
        const struct result_benchmark *benchmark = parsed(*arena, text)->benchmarks;
        assert_string_equal(benchmark->name, "sum");
        assert_same_number(row_timing(benchmark->rows)->mean, 0.003);
    }
    const struct result *tabs =
        parsed(*arena, TITLES ROW "# copied\nN\tRef Time\tRef Noise\tCmp Time\tCmp Noise\n"
                                  "1\t2 us\t1%\t4 us\t1%\n");
    assert_same_number(row_timing(tabs->benchmarks[1].rows)->mean, 4e-6);
}

static void the_robust_scripts_displays_give_their_centres(void **arena)
{
    static const char *const displays[] = {
        "| N | Ref | Ref Span | Cmp | Cmp Span | %C Diff | Change | Status |\n"
        "| 1 | 30.120 us | 1.0% | 2.000 ms | 9.0% | +99.9% | >= +9% | SLOW |\n"
        "| 2 | 1.000 us | 1.0% | n/a | n/a | n/a | | ???? |\n",
        "| N | Ref [Lo / Ce / Hi] | Cmp [Lo / Ce / Hi] | Ref Noise | Reason | Change | Status |\n"
        "| 1 | 30.1[05 / 20 / 41] us | [ 1.900 /  2.000 / 12.100] ms | 1% | gap | | SLOW |\n"
        "| 2 | 1.000 us | n/a | n/a | | | ???? |\n"};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        const struct result *result = parsed(*arena, displays[i]);
        const struct result_row *rows = result->benchmarks[0].rows;
        assert_string_equal(row_label(*arena, rows), "N=1");
        assert_same_number(row_timing(result->reference->benchmarks[0].rows)->mean, 30.120 / 1e6);
        assert_same_number(row_timing(rows)->mean, 0.002);
        assert_int_equal(rows->measurements->processes->outcome->trend, TREND_SLOW);
        assert_true(rows->measurements->processes->outcome->low > 60);
        assert_int_equal(rows[1].state, ROW_SKIPPED);
    }
}

static void no_table_is_passed_over_in_silence(void **arena)
{
    assert_refused(TITLES ROW "| N | Ref Tme | Cmp Time |\n|-|-|-|\n| 1 | 1 us | 2 us |\n",
                   "line 6: this table compares times");
    assert_refused(TITLES ROW "N  Ref Time  Ref Noise  Cmp Time  Cmp Noise  Diff\n", "not parted");
    assert_refused(TITLES ROW "<th>Ref Time</th>\n", "not parted");
    const struct result *result =
        parsed(*arena, TITLES ROW "| Before | After |\n|-|-|\n| 1 us | 2 us |\n| 3 us | 4 us |\n"
                                  "| Who | What |\n|-|-|\n| a | b |\n");
    assert_int_equal(result->note_count, 1);
    assert_non_null(strstr(result->notes[0], "the table on line 4 is not read"));
}

static void an_edited_time_wins_over_a_stale_diff(void **arena)
{
    const char *table = "|Ref Time|Ref Noise|Cmp Time|Cmp Noise|Diff|%Diff|\n"
                        "|1.000 ms|1%|2.000 ms|1%|0.500 us|0.05%|\n";
    assert_same_number(row_timing(parsed(*arena, table)->benchmarks[0].rows)->mean, 0.002);
}

static void two_models_under_one_number_stay_apart(void **arena)
{
    const struct result *result = parsed(*arena, "## [0] A\n" TITLES ROW "## [0] B\n" TITLES ROW);
    assert_string_equal(result_find_device(result, result->benchmarks[0].rows[0].device)->name,
                        "A");
    assert_string_equal(result_find_device(result, result->benchmarks[1].rows[0].device)->name,
                        "B");
}

static void no_row_is_dropped_in_silence(void **unused)
{
    (void)unused;
    assert_refused(TITLES "| 1 | 2.000 us | 1.00% |\n3.000 us | 1% |\n", "line 3: 3 cells under 5");
    assert_refused(TITLES ROW "# next\n" ROW, "line 5: this row has no header");
    assert_refused(TITLES "| 1 | 2,5 us | 1% | 3 us | 1% |\n", "'2,5 us' is not a time");
    assert_refused(TITLES "| 1 | 2 | 1% | 3 us | 1% |\n", "'2' is not a time");
    assert_refused(TITLES "| 1 | 2 us | 0.01 | 3 us | 1% |\n", "'0.01' is not a noise");
    assert_refused("| Ref Time | Cmp Time |\n", "no column Ref Noise");
    assert_refused(TITLES, "has rows");
}

static void write_against_itself(const struct result *result, FILE *stream)
{
    struct arena arena = {0};
    struct error error;
    const struct result_pair files = {.ref = result, .cmp = result};
    const struct compare_options options = {0};
    const struct comparison *comparison = compare_results(&arena, &files, 1, &options, &error);
    if (comparison)
        comparison_write_markdown(comparison, false, stream);
    arena_free(&arena);
}

static void write_summary(const struct result *result, FILE *stream)
{
    struct arena arena = {0};
    struct error error;
    const struct result_pair files = {.ref = result->reference, .cmp = result};
    const struct compare_options options = {0};
    comparison_write_summary(compare_results(&arena, &files, 1, &options, &error), stream);
    arena_free(&arena);
}

static void our_own_summary_reads_back_without_its_excerpts(void **arena)
{
    const struct result *result =
        parsed(*arena, written(*arena, parsed(*arena, TITLES ROW), write_summary));
    assert_int_equal(result->benchmark_count, 1);
    assert_int_equal(result->benchmarks[0].row_count, 1);
    assert_int_equal(result->note_count, 0);
}

static void assert_printed(struct arena *arena, const struct result_benchmark *read,
                           const struct result_benchmark *benchmark)
{
    assert_string_equal(read->name, benchmark->name);
    assert_int_equal(read->row_count, benchmark->row_count);
    for (size_t i = 0; i < benchmark->row_count; i++) {
        const struct result_row *row = &benchmark->rows[i];
        assert_string_equal(row_label(arena, &read->rows[i]), row_label(arena, row));
        assert_int_equal(read->rows[i].device, row->device);
        if (row->state == ROW_MEASURED)
            assert_true(fabs(row_timing(&read->rows[i])->mean / row_timing(row)->mean - 1) < 1e-3);
        else
            assert_same_number(row_timing(&read->rows[i])->mean, NAN);
    }
}

static void our_own_tables_read_back(void **arena)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct result *result = random_result(*arena, seed, true);
        /* Skipped rows are not in the tables, but errors are. */
        for (size_t i = 0; i < result->benchmark_count; i++)
            for (size_t k = 0; k < result->benchmarks[i].row_count; k++)
                if (result->benchmarks[i].rows[k].state == ROW_SKIPPED)
                    result->benchmarks[i].rows[k].state = ROW_ERROR;
        const struct result *read = parsed(*arena, written(*arena, result, write_against_itself));
        assert_int_equal(read->benchmark_count, result->benchmark_count);
        for (size_t i = 0; i < result->benchmark_count; i++)
            assert_printed(*arena, &read->benchmarks[i], &result->benchmarks[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(tables_are_found_among_prose),
        ARENA_TEST(pasted_forms_give_the_same_rows),
        ARENA_TEST(a_table_from_a_web_page_or_a_mail_is_read),
        ARENA_TEST(the_robust_scripts_displays_give_their_centres),
        ARENA_TEST(no_table_is_passed_over_in_silence),
        ARENA_TEST(an_edited_time_wins_over_a_stale_diff),
        ARENA_TEST(two_models_under_one_number_stay_apart),
        cmocka_unit_test(no_row_is_dropped_in_silence),
        ARENA_TEST(our_own_tables_read_back),
        ARENA_TEST(our_own_summary_reads_back_without_its_excerpts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

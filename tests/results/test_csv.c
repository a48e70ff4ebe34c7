#include "tests/results/examples.h"

#include "results/write.h"

#include <math.h>

#define TITLES "Benchmark,Device,Device Name,Ratio,Skipped,Samples,GPU Time (sec),Noise"
#define SHEET_TITLES "Benchmark;Device;Device Name;Ratio;Skipped;Samples;GPU Time (sec);Noise"

/* The noise of too few samples is an empty cell, and never "inf". */
static double in_a_cell(double noise)
{
    return isinf(noise) ? NAN : noise;
}

/* A CSV has no types, so this compares what it does hold. */
static void assert_same_cells(struct arena *arena, const struct result_row *one,
                              const struct result_row *other)
{
    assert_string_equal(row_label(arena, one), row_label(arena, other));
    assert_int_equal(one->device, other->device);
    assert_int_equal(one->state, other->state);
    assert_int_equal(one->check, other->check);
    assert_same_text(one->reason, other->reason);
    assert_same_number(row_timing(one)->mean, row_timing(other)->mean);
    assert_same_number(row_timing(one)->noise, in_a_cell(row_timing(other)->noise));
    assert_int_equal(row_timing(one)->count, row_timing(other)->count);
    assert_same_number(row_statistics(one, METRIC(CPU_TIME)).noise,
                       in_a_cell(row_statistics(other, METRIC(CPU_TIME)).noise));
    assert_int_equal(measurement_count(one), measurement_count(other));
    for (const struct measurement *each = one->measurements; each; each = each->next)
        assert_same_number(each->value, row_value(other, each->metric));
}

static void random_results_survive(void **arena)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        const struct result *result = random_result(*arena, seed, true);
        const struct result *read = parsed(*arena, written(*arena, result, result_write_csv));
        assert_int_equal(read->benchmark_count, result->benchmark_count);
        for (size_t i = 0; i < result->benchmark_count; i++) {
            const struct result_benchmark *benchmark = &result->benchmarks[i];
            assert_string_equal(read->benchmarks[i].name, benchmark->name);
            assert_int_equal(read->benchmarks[i].row_count, benchmark->row_count);
            for (size_t k = 0; k < benchmark->row_count; k++)
                assert_same_cells(*arena, &read->benchmarks[i].rows[k], &benchmark->rows[k]);
        }
    }
}

static void repeated_titles_are_told_by_position(void **arena)
{
    const struct result_row *row = fixture(*arena, "nvbench.csv")->benchmarks[0].rows;
    assert_same_number(row_statistics(row, METRIC(CPU_TIME)).noise, 0.08);
    assert_same_number(row_statistics(row, METRIC(GPU_TIME)).noise, 0.0925);
    assert_int_equal(row_statistics(row, METRIC(GPU_TIME)).count, 12816);
    assert_int_equal(row_statistics(row, METRIC(BATCH_TIME)).count, 20000);
    assert_int_equal(row[2].state, ROW_SKIPPED);
}

static void late_axes_are_told_from_summaries(void **arena)
{
    const struct result *result = fixture(*arena, "nvbench.csv");
    const struct result_row *late = result->benchmarks[1].rows;
    assert_string_equal(row_label(*arena, result->benchmarks[0].rows), "T{ct}=I8 Elements=2^16");
    assert_string_equal(row_label(*arena, late), "T{ct}=I8 Ratio=0.25 Order=rising Reps=2^3");
    assert_same_number(figure_value(late, "Hits"), 17);
}

static void spreadsheets_give_the_clean_result(void **arena)
{
    static const char *const forms[] = {
        TITLES "\nb,0,G,0.5,No,1200,0.00025,0.125\n",
        "\xef\xbb\xbf" TITLES "\r\nb,0,G,0.5,No,1200,2.5E-04,0.125",
        TITLES "\rb,0,G,0.5,No,\"1,200\",0.00025,12.5%\r",
        "Benchmark results, none Skipped,,\n,,,\n\n" TITLES
        "\n,,,\nb,0,G,0.5,No,1200,0.00025,0.125\n",
        SHEET_TITLES "\r\nb;0;G;0,5;No;1.200;0,00025;0,125\r\n",
        "sep=;\n" SHEET_TITLES ";\n\"b\";\"0\";G;0.5;No;1200;0.00025;0.125;\n" SHEET_TITLES ";\n",
        TITLES " (%),Remark\nb,0,G,0.5,No,1200,0.00025,12.5,seen\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct result_benchmark *benchmark = parsed(*arena, forms[i])->benchmarks;
        assert_int_equal(benchmark->row_count, 1);
        assert_string_equal(row_label(*arena, benchmark->rows), "Ratio=0.5");
        assert_same_number(row_statistics(&benchmark->rows[0], METRIC(GPU_TIME)).mean, 0.00025);
        assert_same_number(row_statistics(&benchmark->rows[0], METRIC(GPU_TIME)).noise, 0.125);
        assert_int_equal(row_statistics(&benchmark->rows[0], METRIC(GPU_TIME)).count, 1200);
    }
}

static void a_rounded_power_of_two_is_restored(void **arena)
{
    const char *csv = "Benchmark,N (pow2),N,Skipped,CPU Time (sec)\nb,2^28,2.68E+08,No,0.5\n";
    assert_string_equal(parsed(*arena, csv)->benchmarks[0].rows[0].axes[0].text, "268435456");
    assert_refused("Benchmark,N (pow2),N,Skipped\nb,2^28,65536,Yes\n", "both '2^28' and '65536'");
}

static void ambiguity_is_named(void **unused)
{
    (void)unused;
    assert_refused(TITLES "\nb,0,G,pair<a,b>,No,9,0.1,0.1\n", "line 2: 9 cells under 8 titles");
    assert_refused(TITLES "\nb,0,G,0.5,No,9,0.1", "cut short");
    assert_refused(TITLES "\nb,0,\"G,0.5,No,9,0.1,0.1\n", "inside quotation marks");
    assert_refused(TITLES "\nb,0,G,0.5,No,9,0.1,0.1\nTotal,,,,,9,0.1,\n", "line 3: Skipped is ''");
    assert_refused(TITLES "\nb,0,G,0.5,No,9,#NUM!,0.1\n", "GPU Time (sec) is '#NUM!'");
    assert_refused(TITLES "\nb,0,G,1,No,9,0.1,0.1\nb,0,H,2,No,9,0.1,0.1\n", "mixes runs");
    assert_refused(SHEET_TITLES "\nb;0;G;1.000;No;9;0,1;0,1\n", "a fraction or thousands");
    assert_refused(SHEET_TITLES "\nb;0;G;1;No;9;0,1;8.051.099\n", "Noise is '8.051.099'");
    assert_refused(SHEET_TITLES "\nb;0;G;1;No;9;0,1;0,1\nb;0;G;2;No;9;1.250;0,1\n", "decimal mark");
    assert_refused("Benchmark,GPU Time (sec),Skipped\nb,0.1,No\n", "must keep their order");
    assert_refused("Benchmark,Skipped,GPU Time (us)\nb,No,5\n",
                   "no column is titled GPU Time (sec)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(random_results_survive),
        ARENA_TEST(repeated_titles_are_told_by_position),
        ARENA_TEST(late_axes_are_told_from_summaries),
        ARENA_TEST(spreadsheets_give_the_clean_result),
        ARENA_TEST(a_rounded_power_of_two_is_restored),
        cmocka_unit_test(ambiguity_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

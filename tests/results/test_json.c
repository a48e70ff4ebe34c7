#include "tests/results/examples.h"

#include "results/write.h"

#include <math.h>
#include <string.h>

static void every_field_survives(void **arena)
{
    const struct result *result = example_result(*arena);
    assert_same_result(parsed(*arena, written(*arena, result, result_write_json)), result);
}

static void random_results_survive(void **arena)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        const struct result *result = random_result(*arena, seed, false);
        assert_same_result(parsed(*arena, written(*arena, result, result_write_json)), result);
    }
}

/* The fixture is what the first release wrote. It is never regenerated. */
static void format_version_1_still_opens(void **arena)
{
    assert_same_result(fixture(*arena, "version_1.json"), version_1_result(*arena));
}

static void an_error_row_holds_no_time(void **arena)
{
    struct result *result = example_result(*arena);
    result->reference = NULL;
    result->benchmark_count = result->benchmarks[0].row_count = 1;
    result->benchmarks[0].rows[0].state = ROW_ERROR;
    result->benchmarks[0].rows[0].reason = "an overrun";
    const char *json = written(*arena, result, result_write_json);
    assert_non_null(strstr(json, "\"is_skipped\":true,\"skip_reason\":\"Error: an overrun\""));
    assert_null(strstr(json, "0.00011"));
    assert_null(strstr(written(*arena, result, result_write_csv), "0.00011"));
    assert_null(strstr(written(*arena, result, result_write_markdown), " us"));
}

static void nvbench_files_give_their_values(void **arena)
{
    const struct result *result = fixture(*arena, "nvbench.json");
    const struct result_row *rows = result->benchmarks[0].rows;
    assert_string_equal(row_label(*arena, rows), "T{ct}=I8 Elements=2^16");
    assert_same_number(row_statistics(&rows[0], METRIC(GPU_TIME)).mean, 3.9e-05);
    assert_same_number(row_statistics(&rows[0], METRIC(GPU_TIME)).noise, 0.0925);
    assert_same_number(figure_value(rows, "Peak"), 4096);
    assert_string_equal(rows[1].reason, "too large");
    assert_int_equal(result->benchmarks[1].rows[0].device, NO_DEVICE);
}

static void assert_close(double one, double other)
{
    assert_true(fabs(one / other - 1) < 1e-6);
}

/* The expected figures are the file's own aggregates, which are not used beside repetitions. */
static void google_repetitions_give_the_noise(void **arena)
{
    const struct result *result = fixture(*arena, "google.json");
    const struct result_row *row = result->benchmarks[0].rows;
    assert_int_equal(result->benchmark_count, 3);
    assert_string_equal(row_label(*arena, row), "Arg0=8");
    assert_close(row_statistics(row, METRIC(CPU_TIME)).mean, 6.94554847e-9);
    assert_close(row_statistics(row, METRIC(CPU_TIME)).noise, 0.049681323);
    assert_int_equal(row_statistics(row, METRIC(CPU_TIME)).count, 3);
    assert_string_equal(result->benchmarks[1].name, "grid/real_time");
    assert_string_equal(row_label(*arena, result->benchmarks[1].rows), "rows=64 cols=2");
    assert_close(row_statistics(&result->benchmarks[1].rows[0], METRIC(CPU_TIME)).mean,
                 0.050517687e-6);
    assert_int_equal(result->benchmarks[2].rows[0].state, ROW_ERROR);
    assert_string_equal(result->benchmarks[2].rows[0].reason, "no input file");
}

static void google_aggregates_alone_suffice(void **arena)
{
    const struct result_row *row = fixture(*arena, "google_aggregates.json")->benchmarks[0].rows;
    assert_close(row_statistics(row, METRIC(CPU_TIME)).mean, 7.28943615e-9);
    assert_close(row_statistics(row, METRIC(CPU_TIME)).noise, 0.0176752901);
    assert_int_equal(row_statistics(row, METRIC(CPU_TIME)).count, 3);
}

static void a_google_file_may_name_its_gpu(void **arena)
{
    static const char *const keys[] = {"gpu_name", "GPU0_name", "hdp_name", "GPU", "gpu_mem"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct result *result = parsed(
            *arena,
            arena_format(
                *arena,
                "{\"context\":{\"%s\":\"Card\"},\"benchmarks\":[{\"name\":\"a\",\"iterations\":1,"
                "\"real_time\":1,\"cpu_time\":1,\"time_unit\":\"us\"}]}",
                keys[i]));
        assert_same_text(result->device_count ? result->devices[0].name : NULL,
                         strcmp(keys[i], "gpu_mem") ? "Card" : NULL);
        assert_int_equal(result->benchmarks[0].rows[0].device, NO_DEVICE);
    }
}

static void one_google_repetition_has_no_noise(void **arena)
{
    const char *json = "{\"benchmarks\":[{\"name\":\"b\",\"real_time\":2,\"time_unit\":\"ms\"}]}";
    const struct result_row *row = parsed(*arena, json)->benchmarks[0].rows;
    assert_same_number(row_statistics(row, METRIC(CPU_TIME)).mean, 0.002);
    assert_same_number(row_statistics(row, METRIC(CPU_TIME)).noise, INFINITY);
}

static void every_cut_is_refused(void **arena)
{
    struct result *result = example_result(*arena);
    result->benchmarks[0].row_count = 1;
    result->reference->benchmark_count = 0;
    char *json = written(*arena, result, result_write_json);
    for (size_t length = strlen(json) - 2; length > 0; length--) {
        json[length] = '\0';
        assert_refused(json, "line ");
    }
}

static const char *with_state(struct arena *arena, const char *state)
{
    return arena_format(arena, "{\"benchmarks\":[{\"states\":[\n%s],\"name\":\"b\"}]}", state);
}

static const char *with_mean(struct arena *arena, const char *tag, const char *value)
{
    return with_state(arena, arena_format(arena,
                                          "{\"device\":7,\"summaries\":[{\"tag\":\"%s\","
                                          "\"data\":[{\"name\":\"value\",\"value\":%s}]}]}",
                                          tag, value));
}

static void a_cpu_only_state_has_no_device(void **arena)
{
    const struct result *result =
        parsed(*arena, with_mean(*arena, "nv/cpu_only/time/cpu/mean", "\"0.25\""));
    assert_int_equal(result->benchmarks[0].rows[0].device, NO_DEVICE);
    assert_int_equal(result->device_count, 0);
    assert_same_number(row_timing(result->benchmarks[0].rows)->mean, 0.25);
}

static void an_unlisted_device_is_added(void **arena)
{
    const struct result *result = parsed(*arena, with_mean(*arena, "nv/cold/time/gpu/mean", "0.5"));
    assert_non_null(result_find_device(result, 7));
    assert_same_number(row_timing(result->benchmarks[0].rows)->mean, 0.5);
}

static enum row_state state_after_skip(struct arena *arena, const char *reason)
{
    const char *state = arena_format(arena, "{\"is_skipped\":true,\"skip_reason\":\"%s\"}", reason);
    return parsed(arena, with_state(arena, state))->benchmarks[0].rows[0].state;
}

static void an_exception_in_nvbench_is_an_error(void **arena)
{
    assert_int_equal(state_after_skip(*arena, "Unexpected error: illegal address"), ROW_ERROR);
    assert_int_equal(state_after_skip(*arena, "Unexpected error: std::bad_alloc"), ROW_SKIPPED);
    assert_int_equal(state_after_skip(*arena, "not for this type"), ROW_SKIPPED);
}

static void faults_are_named(void **arena)
{
    assert_refused(with_mean(*arena, "nv/cold/time/gpu/mean", "\"0,5\""),
                   "line 2: the value of nv/cold/time/gpu/mean");
    assert_refused(with_state(*arena, "{\"is_skipped\":\"true\"}"), "is_skipped");
    assert_refused(with_state(*arena, "{\"summaries\":[{\"name\":\"x\",\"values\":[]}]}"), "2021");
    assert_refused("{\"benchmarks\":[{\"states\":{}}]}", "2021");
    assert_refused("{\"benchmarks\":[]}\n{\"benchmarks\":[]}", "line 2: there is more text");
    assert_refused("{\"rows\":[]}", "no \"benchmarks\"");
    assert_refused("{\"warpmark\":{\"version\":2},\"benchmarks\":[]}", "later release");
    assert_refused("{\"meta\":{\"version\":{\"json\":{\"major\":2}}}}", "version 2");
    assert_refused("{\"warpmark\":{\"version\":1,\"paired_rows\":1},\"benchmarks\":[]}",
                   "confidence");
    assert_refused(" \n", "empty");
}

static char *repeated(struct arena *arena, char character, size_t count)
{
    return memset(ARENA_NEW(arena, char, count + 1), character, count);
}

static void limits_hold(void **arena)
{
    assert_refused(with_state(*arena, repeated(*arena, '[', 100000)), "limit of 1000 levels");
    const char *huge = arena_format(*arena, "{\"name\":\"%s\"}", repeated(*arena, 'x', 17 << 20));
    assert_refused(with_state(*arena, huge), "limit of 16 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_field_survives),
        ARENA_TEST(random_results_survive),
        ARENA_TEST(format_version_1_still_opens),
        ARENA_TEST(an_error_row_holds_no_time),
        ARENA_TEST(nvbench_files_give_their_values),
        ARENA_TEST(google_repetitions_give_the_noise),
        ARENA_TEST(google_aggregates_alone_suffice),
        ARENA_TEST(a_google_file_may_name_its_gpu),
        ARENA_TEST(one_google_repetition_has_no_noise),
        ARENA_TEST(every_cut_is_refused),
        ARENA_TEST(a_cpu_only_state_has_no_device),
        ARENA_TEST(an_unlisted_device_is_added),
        ARENA_TEST(an_exception_in_nvbench_is_an_error),
        ARENA_TEST(faults_are_named),
        ARENA_TEST(limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

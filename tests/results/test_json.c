#include "tests/results/examples.h"

#include "results/read.h"
#include "results/write.h"

#include <stdlib.h>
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
    struct error error;
    const char *path =
        arena_format(*arena, "%s/tests/results/fixtures/version_1.json", getenv("WARPMARK_SOURCE"));
    const struct result *result = result_load(*arena, path, &error);
    assert_non_null(result);
    assert_same_result(result, example_result(*arena));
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
        ARENA_TEST(every_cut_is_refused),
        ARENA_TEST(a_cpu_only_state_has_no_device),
        ARENA_TEST(an_unlisted_device_is_added),
        ARENA_TEST(an_exception_in_nvbench_is_an_error),
        ARENA_TEST(faults_are_named),
        ARENA_TEST(limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

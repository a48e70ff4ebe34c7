/* From made-up activities to device times. */
#include "harness/worker/trace.h"
#include "tests/harness/unit.h"

#include <string.h>

enum { OWN_STREAM = 7, OTHER_STREAM = 8, CALLS = 3, CALL_NANOSECONDS = 100000 };

static struct activity kernel(const char *name, uint32_t stream, uint64_t start, uint64_t end)
{
    return (struct activity){{.kind = WORK_KERNEL, .name = name, .grid = {4, 1, 1}},
                             !strcmp(name, "stamp"),
                             0,
                             stream,
                             start,
                             end};
}

/* The same call thrice, each after a flush of the harness's, and all in shuffled order. */
static struct visit summary_of(struct arena *arena, const struct activity *call, size_t count,
                               size_t lost)
{
    struct activities all = {0};
    for (uint64_t i = 0; i < CALLS; i++) {
        for (size_t k = 0; k < count + 3; k++) {
            struct activity each = k == 0          ? kernel("flush", OWN_STREAM, 0, 900)
                                   : k == 1        ? kernel("stamp", OWN_STREAM, 1000, 1500)
                                   : k < count + 2 ? call[k - 2]
                                                   : kernel("stamp", OWN_STREAM, 50000, 50500);
            each.order = (uint32_t)all.count;
            each.start += i * CALL_NANOSECONDS;
            each.end += i * CALL_NANOSECONDS;
            *ARENA_APPEND(arena, all.items, all.count) = each;
        }
    }
    all.count -= lost;
    struct random random = {.key = 2};
    for (size_t i = all.count; i > 1; i--) {
        size_t other = random_below(&random, i);
        struct activity last = all.items[i - 1];
        all.items[i - 1] = all.items[other];
        all.items[other] = last;
    }
    struct visit visit = {.arena = arena};
    trace_summarise(all, CALLS, &visit);
    return visit;
}

static void overlap_counts_once_and_the_harness_not_at_all(void **state)
{
    (void)state;
    struct arena arena = {0};
    const struct activity call[] = {
        kernel("a", OWN_STREAM, 2000, 12000),
        kernel("b", OTHER_STREAM, 7000, 17000),
        kernel("a", OWN_STREAM, 20000, 21000),
        {{.kind = WORK_COPY, .name = "device to host", .bytes = 16},
         false,
         0,
         OWN_STREAM,
         30000,
         32000},
        {{.kind = WORK_WAIT, .name = "synchronisation"}, false, 0, 0, 2000, 40000}};
    struct visit visit = summary_of(&arena, call, COUNT_OF(call), 0);
    assert_int_equal(visit.state + visit.warnings, ROW_MEASURED);
    assert_int_equal(visit.times[TIMER_DEVICE].count, CALLS);
    assert_near(visit.times[TIMER_DEVICE].values[CALLS - 1], 18e-6, 1e-11);
    assert_int_equal(visit.work_count, 4);
    assert_string_equal(visit.work[0].name, "a");
    assert_near(visit.work[0].count, 2, 0);
    assert_near(visit.work[0].seconds, 11e-6, 1e-11);
    assert_near(visit.work[2].bytes, 16, 0);
    assert_true(visit.work_identity !=
                summary_of(&arena, call, COUNT_OF(call) - 1, 0).work_identity);
    arena_free(&arena);
}

static void work_outside_the_timed_region_is_an_error(void **state)
{
    (void)state;
    struct arena arena = {0};
    const struct activity late = kernel("a", OTHER_STREAM, 2000, 60000);
    const struct activity early = kernel("a", OTHER_STREAM, 910, 990);
    const struct activity partly = kernel("a", OTHER_STREAM, 910, 9000);
    assert_int_equal(summary_of(&arena, &late, 1, 0).state, ROW_ERROR);
    assert_int_equal(summary_of(&arena, &early, 1, 0).state, ROW_ERROR);
    assert_int_equal(summary_of(&arena, &partly, 1, 0).warnings, WARNING_OTHER_STREAM);
    arena_free(&arena);
}

static void lost_records_give_no_device_time(void **state)
{
    (void)state;
    struct arena arena = {0};
    const struct activity call = kernel("a", OWN_STREAM, 2000, 3000);
    struct visit visit = summary_of(&arena, &call, 1, 1);
    assert_int_equal(visit.times[TIMER_DEVICE].count, 0);
    assert_string_equal(visit.no_device_time, "CUPTI dropped records");
    arena_free(&arena);
}

static void names_lose_what_changes_between_versions(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"void cub::CUB_200700_900_NS::DeviceScanKernel<cub::Policy<int, (bool)0>, int*>(int*, "
         "long)",
         "cub::DeviceScanKernel"},
        {"void cub::CUB_300001_SM_900::Kernel<int>()", "cub::Kernel"},
        {"void cub::_V_300600_SM_900::detail::scan::DeviceScanKernel<a::b>(int)",
         "cub::detail::scan::DeviceScanKernel"},
        {"(anonymous namespace)::copy(float const*, float*)", "copy"},
        {"saxpy", "saxpy"}};
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(readable_kernel_name(&arena, cases[i][0]), cases[i][1]);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_counts_once_and_the_harness_not_at_all),
        cmocka_unit_test(work_outside_the_timed_region_is_an_error),
        cmocka_unit_test(lost_records_give_no_device_time),
        cmocka_unit_test(names_lose_what_changes_between_versions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

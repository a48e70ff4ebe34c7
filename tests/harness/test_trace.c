/* From made-up activities to device times. */
#include "harness/worker/kernel_name.h"
#include "harness/worker/trace.h"
#include "tests/harness/unit.h"

#include <string.h>

enum { OWN_STREAM = 7, OTHER_STREAM = 8, OWN_THREAD = 1, OTHER_THREAD = 2 };
enum { CALLS = 3, CALL_NANOSECONDS = 1000000, MOST_STEPS = 8 };

/* An API call that returns at `queued`, and what it began. Times are nanoseconds. */
struct made_up {
    const char *api;
    uint32_t thread;
    uint64_t queued;
    struct activity work; /* with no name where there is none */
};

static struct arena arena;

static struct made_up kernel(const char *name, uint32_t stream, uint64_t start, uint64_t end)
{
    return (struct made_up){"cudaLaunchKernel",
                            OWN_THREAD,
                            100,
                            {.work = {.kind = WORK_KERNEL, .name = name, .grid = {4, 1, 1}},
                             .role = strcmp(name, "stamp") == 0 ? ROLE_STAMP : ROLE_WORK,
                             .stream = stream,
                             .start = start,
                             .end = end,
                             .code = 0xc0de}};
}

static struct made_up wait_by(const char *api, uint64_t start, uint64_t end)
{
    return (struct made_up){
        api,
        OWN_THREAD,
        end,
        {.work = {.kind = WORK_WAIT, .name = "wait"}, .start = start, .end = end}};
}

static void add(struct activities *all, struct made_up each, uint64_t shift)
{
    const struct activity api = {.work.name = each.api,
                                 .role = ROLE_API,
                                 .order = (uint32_t)all->count + 1,
                                 .start = each.queued + shift,
                                 .end = each.queued + shift,
                                 .thread = each.thread};
    *ARENA_APPEND(&arena, all->items, all->count) = api;
    each.work.order = strcmp(each.api, "a loop") == 0 ? 0 : api.order;
    each.work.start += shift;
    each.work.end += each.work.end ? shift : 0;
    if (each.work.work.name)
        *ARENA_APPEND(&arena, all->items, all->count) = each.work;
}

/* A call between a stamp that ends at 1,500 and one that starts at `end`. */
struct made_up_call {
    uint64_t end;
    struct made_up steps[MOST_STEPS];
    bool synchronises; /* so the closing stamp is queued only just before it starts */
    size_t lost;
};

/* The same call thrice, each after a flush of the harness's, and all in shuffled order. */
static struct visit summary_of(struct made_up_call call)
{
    struct activities all = {0};
    struct made_up closing = kernel("stamp", OWN_STREAM, call.end, call.end + 500);
    closing.queued = call.synchronises ? call.end - 3000 : closing.queued;
    for (uint64_t shift = 0; shift < (uint64_t)CALLS * CALL_NANOSECONDS;
         shift += CALL_NANOSECONDS) {
        add(&all, kernel("flush", OWN_STREAM, 200, 900), shift);
        add(&all, kernel("stamp", OWN_STREAM, 1000, 1500), shift);
        for (const struct made_up *step = call.steps; step->api; step++)
            add(&all, *step, shift);
        add(&all, closing, shift);
    }
    all.count -= call.lost;
    struct random random = {.key = 2};
    for (size_t i = all.count; i > 1; i--) {
        size_t other = random_below(&random, i);
        struct activity last = all.items[i - 1];
        all.items[i - 1] = all.items[other];
        all.items[other] = last;
    }
    struct visit visit = {.arena = &arena};
    trace_summarise(all, CALLS, &visit);
    return visit;
}

#define SUMMARY(end_at, ...)                                                                       \
    summary_of((struct made_up_call){.end = (end_at), .steps = {__VA_ARGS__}})

static void assert_no_device_time(struct visit visit, const char *reason)
{
    assert_int_equal(visit.state, ROW_MEASURED);
    assert_true(!visit.times[TIMER_DEVICE].count && !visit.work_hash);
    assert_non_null(strstr(visit.no_device_time, reason));
}

static void a_graphs_loop_counts_though_its_kernels_name_no_api_call(void **state)
{
    (void)state;
    struct made_up turns[] = {kernel("body", OTHER_STREAM, 5000, 105000),
                              kernel("body", OTHER_STREAM, 110000, 210000)};
    turns[0].api = turns[1].api = "a loop";
    const struct visit visit =
        SUMMARY(215000, kernel("reset", OWN_STREAM, 2000, 3000), turns[0], turns[1]);
    assert_int_equal(visit.times[TIMER_DEVICE].count, CALLS);
    for (int i = 0; i < CALLS; i++)
        assert_near(visit.times[TIMER_DEVICE].values[i], 201e-6, 1e-9);
}

static void overlap_counts_once_and_the_harness_not_at_all(void **state)
{
    (void)state;
    struct made_up copy = kernel("device to host", OWN_STREAM, 30000, 32000);
    copy.work.work = (struct work_item){.kind = WORK_COPY, .name = "device to host", .bytes = 16};
    const struct visit visit = SUMMARY(
        50000, kernel("a", OWN_STREAM, 2000, 12000), kernel("b", OTHER_STREAM, 7000, 17000),
        kernel("a", OWN_STREAM, 20000, 21000), copy, wait_by("cudaStreamSynchronize", 2000, 40000));
    assert_int_equal(visit.state + visit.warnings, ROW_MEASURED);
    assert_int_equal(visit.times[TIMER_DEVICE].count, CALLS);
    assert_near(visit.times[TIMER_DEVICE].values[CALLS - 1], 18e-6, 1e-11);
    assert_int_equal(visit.work_count, 4);
    assert_string_equal(visit.work[0].name, "a");
    assert_string_equal(visit.work[0].code_hash, "000000000000c0de");
    assert_near(visit.work[0].count, 2, 0);
    assert_near(visit.work[0].seconds, 11e-6, 1e-11);
    assert_near(visit.work[2].bytes, 16, 0);
}

static void the_same_work_is_the_same_code_in_the_same_launches(void **state)
{
    (void)state;
    const struct made_up one = kernel("a", OWN_STREAM, 2000, 3000);
    const uint64_t hash = SUMMARY(5000, one).work_hash;
    assert_int_not_equal(hash, 0);
    assert_int_equal(SUMMARY(9000, kernel("renamed", OWN_STREAM, 2000, 8000)).work_hash, hash);
    assert_int_not_equal(SUMMARY(5000, one, one).work_hash, hash);
    assert_int_not_equal(SUMMARY(5000, one, {.api = "cudaEventRecord", OWN_THREAD}).work_hash,
                         hash);
    struct made_up other = one;
    other.work.work.grid[0]++;
    assert_int_not_equal(SUMMARY(5000, other).work_hash, hash);
    other = one;
    other.work.code++;
    assert_int_not_equal(SUMMARY(5000, other).work_hash, hash);
    other.work.code = 0;
    assert_int_equal(SUMMARY(5000, other).work_hash, 0);
}

static void work_outside_the_timed_region_is_an_error(void **state)
{
    (void)state;
    assert_int_equal(SUMMARY(10000, kernel("late", OTHER_STREAM, 2000, 60000)).state, ROW_ERROR);
    assert_int_equal(SUMMARY(10000, kernel("running", OTHER_STREAM, 2000, 0)).state, ROW_ERROR);
    assert_int_equal(SUMMARY(10000, kernel("early", OTHER_STREAM, 910, 990)).state, ROW_ERROR);
    assert_int_equal(SUMMARY(10000, kernel("partly", OTHER_STREAM, 910, 9000)).warnings,
                     WARNING_OTHER_STREAM);
}

static void lost_records_give_no_device_time(void **state)
{
    (void)state;
    assert_no_device_time(summary_of((struct made_up_call){.end = 5000, .lost = 1}), "dropped");
    assert_no_device_time(SUMMARY(5000, kernel("a", OWN_STREAM, 2000, 0)), "dropped");
}

static void work_without_records_gives_no_device_time(void **state)
{
    (void)state;
    const struct made_up launcher = kernel("a", OWN_STREAM, 2000, 3000);
    assert_no_device_time(SUMMARY(400000, launcher), "did not record");
    assert_no_device_time(
        summary_of((struct made_up_call){410000,
                                         {launcher, wait_by("cudaStreamSynchronize", 2500, 400000)},
                                         .synchronises = true}),
        "did not record");
    assert_no_device_time(
        SUMMARY(5000, {.api = "cudaMemPrefetchAsync_v12020", OWN_THREAD}, launcher),
        "cudaMemPrefetchAsync");
}

static void a_slow_host_is_no_gap_in_the_trace(void **state)
{
    (void)state;
    struct made_up late = kernel("a", OWN_STREAM, 300000, 301000);
    late.queued = 295000;
    const struct visit visit =
        summary_of((struct made_up_call){600000, {late}, .synchronises = true});
    assert_near(visit.times[TIMER_DEVICE].values[0], 1e-6, 1e-11);
}

static void polling_is_one_wait(void **state)
{
    (void)state;
    const struct visit visit =
        SUMMARY(10000, kernel("a", OWN_STREAM, 2000, 8000), wait_by("cudaStreamQuery", 3000, 3500),
                wait_by("cudaStreamQuery", 5000, 5500), wait_by("cudaStreamQuery", 8500, 9000));
    assert_near(visit.work[1].count, 1, 0);
}

static void another_threads_work_counts_only_on_the_timed_stream(void **state)
{
    (void)state;
    const struct made_up own = kernel("own", OWN_STREAM, 2000, 3000);
    struct made_up backward = kernel("backward", OWN_STREAM, 3000, 5000);
    struct made_up aside = kernel("aside", OTHER_STREAM, 2000, 90000);
    backward.thread = aside.thread = OTHER_THREAD;
    const struct visit held = SUMMARY(9000, own, backward, aside);
    assert_int_equal(held.state, ROW_MEASURED);
    assert_near(held.times[TIMER_DEVICE].values[0], 3e-6, 1e-11);
    assert_no_device_time(
        summary_of((struct made_up_call){9000, {own, aside}, .synchronises = true}),
        "another thread");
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
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(readable_kernel_name(&arena, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graphs_loop_counts_though_its_kernels_name_no_api_call),
        cmocka_unit_test(overlap_counts_once_and_the_harness_not_at_all),
        cmocka_unit_test(the_same_work_is_the_same_code_in_the_same_launches),
        cmocka_unit_test(work_outside_the_timed_region_is_an_error),
        cmocka_unit_test(lost_records_give_no_device_time),
        cmocka_unit_test(work_without_records_gives_no_device_time),
        cmocka_unit_test(a_slow_host_is_no_gap_in_the_trace),
        cmocka_unit_test(polling_is_one_wait),
        cmocka_unit_test(another_threads_work_counts_only_on_the_timed_stream),
        cmocka_unit_test(names_lose_what_changes_between_versions),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

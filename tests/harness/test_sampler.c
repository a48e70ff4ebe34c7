/* The sampler against a scripted GPU, whose clock moves only as the script says. */
#include "harness/worker/sampler.h"
#include "tests/harness/unit.h"

#include <string.h>

#define FULL_CLOCK 2e9
#define FLUSH_SECONDS 20e-6
#define LAUNCH_SECONDS 5e-6

static struct script {
    double now;
    double starts[TIMER_SLOTS];
    struct reading readings[TIMER_SLOTS];
    bool gate_closed, gate_gave_way, cache_is_cold;
    double gate_timeout, throttled_until, stray_seconds;
    double by_place[4], by_launch[4], crowding;
    int launches, kernels_a_call;
    int slot, queued, queue_limit, gates, calls, warm_calls, fault_after;
} gpu;

struct kernel {
    double seconds;
    bool synchronizes, strays;
    int restores;
};

static void give_way(void)
{
    if (gpu.gate_closed) {
        gpu.now += gpu.gate_timeout;
        gpu.gate_closed = false;
        gpu.gate_gave_way = true;
    }
}

static void run_kernel(void *context)
{
    const struct kernel *kernel = context;
    gpu.calls++;
    gpu.warm_calls += !gpu.cache_is_cold;
    gpu.cache_is_cold = false;
    if (kernel->synchronizes || (gpu.queue_limit && ++gpu.queued > gpu.queue_limit))
        give_way();
    gpu.now +=
        kernel->seconds + gpu.by_place[gpu.slot % 4] + (gpu.gate_closed ? 0 : LAUNCH_SECONDS);
    gpu.now += gpu.by_launch[gpu.launches % 4];
    gpu.launches += gpu.kernels_a_call;
    gpu.stray_seconds = kernel->strays ? 1e-3 : 0;
}

static void restore(void *context)
{
    ((struct kernel *)context)->restores++;
    gpu.now += 1e-4;
}

static void flush_cache(enum cache_mode mode)
{
    gpu.cache_is_cold = mode != CACHE_WARM;
    gpu.now += FLUSH_SECONDS;
}

static void start_timer(int slot)
{
    if (slot > 0)
        gpu.readings[slot - 1].seconds += gpu.crowding;
    gpu.slot = slot;
    gpu.starts[slot] = gpu.now;
}

static void stop_timer(int slot)
{
    bool throttled = gpu.now < gpu.throttled_until;
    double slowness = throttled ? 2 : 1;
    gpu.readings[slot] =
        (struct reading){(gpu.now - gpu.starts[slot]) * slowness, FULL_CLOCK / slowness};
}

static struct reading read_timer(int slot)
{
    return gpu.readings[slot];
}

static void close_gate(double timeout)
{
    gpu.gates++;
    gpu.gate_closed = true;
    gpu.gate_gave_way = false;
    gpu.gate_timeout = timeout;
    gpu.queued = 0;
}

static void open_gate(void)
{
    gpu.gate_closed = false;
}

static bool gate_gave_way(void)
{
    return gpu.gate_gave_way;
}

static void wait_for_stream(void)
{
    assert_false(gpu.gate_closed);
}

static void pass_time(double seconds)
{
    gpu.now += seconds;
}

static void delay(double seconds)
{
    gpu.launches++;
    pass_time(seconds);
}

static const char *wait_for_all(void)
{
    wait_for_stream();
    pass_time(gpu.stray_seconds);
    return gpu.fault_after && gpu.calls > gpu.fault_after ? "scripted fault" : NULL;
}

static double now(void)
{
    return gpu.now;
}

static const struct device device = {
    .gpu.figures.sm_default_clock_rate = (int64_t)FULL_CLOCK,
    .flush_cache = flush_cache,
    .delay = delay,
    .start_timer = start_timer,
    .stop_timer = stop_timer,
    .wait_for_stream = wait_for_stream,
    .wait = wait_for_all,
    .close_gate = close_gate,
    .open_gate = open_gate,
    .gate_gave_way = gate_gave_way,
    .read_timer = read_timer,
    .now = now,
    .sleep = pass_time,
};

static struct arena arena;
static struct measure_settings settings;
static struct outcome outcome;
static struct sampler sampler;
static struct kernel kernels[2];
static struct timed_call calls[2];
static struct side_outcome *const first = &outcome.sides[0];

static int set_up(void **state)
{
    (void)state;
    gpu = (struct script){0};
    outcome = (struct outcome){0};
    settings = (struct measure_settings){
        .stopping = default_stopping_rule, .throttle_threshold = 0.75, .throttle_pause = 0.05};
    settings.stopping.criterion = STOP_SAMPLE_COUNT;
    sampler = (struct sampler){
        .device = &device, .settings = &settings, .arena = &arena, .outcome = &outcome};
    for (int i = 0; i < 2; i++) {
        kernels[i] = (struct kernel){.seconds = 10e-6};
        calls[i] = (struct timed_call){
            .run = run_kernel, .context = &kernels[i], .result = &outcome.sides[i]};
    }
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static void assert_samples(size_t count, double seconds)
{
    assert_int_equal(outcome.state, ROW_MEASURED);
    assert_int_equal(first->times.count, count);
    for (size_t i = 0; i < count; i++)
        assert_near(first->times.values[i], seconds, 1e-10);
}

static void flush_launch_and_restore_stay_out_of_the_time(void **state)
{
    (void)state;
    calls[0].restore = restore;
    sample_cold(&sampler, calls);
    assert_samples(100, 10e-6);
    assert_int_equal(kernels[0].restores, 100);
    assert_int_equal(gpu.warm_calls, 0);
    sample_batch(&sampler, calls);
    assert_near(first->batch_count, 0, 0);
}

static void long_calls_are_queued_in_batches(void **state)
{
    (void)state;
    kernels[0].seconds = 300e-6;
    calls[0].restore = restore;
    sample_cold(&sampler, calls);
    assert_samples(100, 300e-6);
    assert_int_equal(kernels[0].restores, 100);
    assert_int_equal(gpu.warm_calls, 0);
    assert_in_range(gpu.gates, 4, 6);
}

static void nothing_is_queued_behind_a_short_call(void **state)
{
    (void)state;
    gpu.crowding = 0.7e-6;
    sample_cold(&sampler, calls);
    assert_samples(100, 10e-6);
}

static void the_floor_is_queued_as_the_samples_are(void **state)
{
    (void)state;
    gpu.crowding = 0.7e-6;
    assert_near(sample_timer_floor(&sampler, false), 0, 1e-12);
    assert_near(sample_timer_floor(&sampler, true), 0.7e-6, 1e-12);
}

static void the_period_cancels_however_many_kernels_a_call_launches(void **state)
{
    for (int launches = 1; launches <= 8; launches++) {
        for (int start = 0; start < 4; start++) {
            set_up(state);
            memcpy(gpu.by_launch, (double[]){0.7e-6, 1.7e-6, 1.2e-6, 0}, sizeof gpu.by_launch);
            gpu.kernels_a_call = launches;
            gpu.launches = start;
            settings.stopping.target_samples = 48;
            sample_cold(&sampler, calls);
            assert_near(timing_from_samples(&arena, first->times.values, first->times.count).mean,
                        10.9e-6, 1e-11);
        }
    }
}

static void an_undeclared_wait_is_found_and_timed_without_the_gate(void **state)
{
    (void)state;
    kernels[0].synchronizes = true;
    sample_isolated(&sampler, calls);
    sample_cold(&sampler, calls);
    assert_true(first->synchronizes);
    assert_int_equal(gpu.gates, 2);
    assert_samples(100, 10e-6 + LAUNCH_SECONDS);
}

static void a_declared_wait_never_meets_the_gate(void **state)
{
    (void)state;
    kernels[0].synchronizes = first->synchronizes = true;
    sample_isolated(&sampler, calls);
    sample_cold(&sampler, calls);
    sample_batch(&sampler, calls);
    assert_int_equal(gpu.gates, 0);
    assert_int_equal(first->cpu_times.count, 5);
}

static void a_batch_that_overflows_the_queue_is_discarded(void **state)
{
    (void)state;
    gpu.queue_limit = 5;
    kernels[0].seconds = 300e-6;
    sample_cold(&sampler, calls);
    assert_true(sampler.one_at_a_time);
    assert_false(first->synchronizes);
    assert_samples(100, 300e-6);
}

static void throttled_samples_are_discarded(void **state)
{
    (void)state;
    gpu.throttled_until = 0.12;
    sample_cold(&sampler, calls);
    assert_samples(100, 10e-6);
    assert_near(outcome.throttled_samples, 3, 0);
}

static void endless_throttling_is_an_error(void **state)
{
    (void)state;
    gpu.throttled_until = INFINITY;
    sample_cold(&sampler, calls);
    assert_int_equal(outcome.state, ROW_ERROR);
    assert_near(gpu.now, settings.stopping.timeout, 0.1);
}

static void the_timeout_outranks_min_samples(void **state)
{
    (void)state;
    kernels[0].seconds = 4;
    sample_isolated(&sampler, calls);
    sample_cold(&sampler, calls);
    sample_batch(&sampler, calls);
    assert_int_equal(first->times.count, 4);
    assert_int_equal(gpu.calls, 5);
    assert_true(first->warnings & WARNING_TIMED_OUT);
}

static void a_device_fault_ends_the_row(void **state)
{
    (void)state;
    gpu.fault_after = 20;
    sample_cold(&sampler, calls);
    assert_int_equal(outcome.state, ROW_ERROR);
    assert_non_null(strstr(outcome.reason, "scripted fault"));
}

static void back_to_back_calls_are_not_flushed(void **state)
{
    (void)state;
    sample_cold(&sampler, calls);
    sample_batch(&sampler, calls);
    assert_near(first->batch_time, 10e-6, 1e-12);
    assert_near(first->batch_count, gpu.warm_calls, 0);
}

static void work_on_another_stream_is_noticed(void **state)
{
    (void)state;
    kernels[1].strays = true;
    sample_isolated(&sampler, &calls[0]);
    sample_isolated(&sampler, &calls[1]);
    assert_int_equal(first->warnings, 0);
    assert_int_equal(outcome.sides[1].warnings, WARNING_OTHER_STREAM);
}

static void queue_places_favour_neither_side(void **state)
{
    (void)state;
    memcpy(gpu.by_place, (double[]){0.7e-6, 1.7e-6, 1.2e-6, 0}, sizeof gpu.by_place);
    kernels[1].seconds += 0.3e-6;
    sample_pair(&sampler, calls, 7, 0.01);
    assert_int_equal(first->times.count, outcome.sides[1].times.count);
    assert_near(first->paired_time, 10.9e-6, 1e-11);
    assert_near(outcome.sides[1].paired_time, 11.2e-6, 1e-11);
}

static void a_hurried_pair_of_short_calls_still_gets_64_samples(void **state)
{
    (void)state;
    sample_pair(&sampler, calls, 7, 0);
    assert_int_equal(first->times.count, 64);
}

static void a_hurried_pair_of_long_calls_stops_at_min_samples(void **state)
{
    (void)state;
    kernels[1].seconds = 1e-3;
    settings.stopping.min_samples = 24;
    sample_pair(&sampler, calls, 7, 0);
    assert_int_equal(first->times.count, 24);
}

static void a_planted_slowdown_has_the_size_asked_for(void **state)
{
    (void)state;
    settings.planted_slowdown = 0.03;
    sample_pair(&sampler, calls, 7, 0.01);
    assert_near(outcome.sides[1].paired_time / first->paired_time, 1.03, 1e-5);
}

#define SCRIPTED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRIPTED(flush_launch_and_restore_stay_out_of_the_time),
        SCRIPTED(long_calls_are_queued_in_batches),
        SCRIPTED(nothing_is_queued_behind_a_short_call),
        SCRIPTED(the_floor_is_queued_as_the_samples_are),
        SCRIPTED(the_period_cancels_however_many_kernels_a_call_launches),
        SCRIPTED(an_undeclared_wait_is_found_and_timed_without_the_gate),
        SCRIPTED(a_declared_wait_never_meets_the_gate),
        SCRIPTED(a_batch_that_overflows_the_queue_is_discarded),
        SCRIPTED(throttled_samples_are_discarded),
        SCRIPTED(endless_throttling_is_an_error),
        SCRIPTED(the_timeout_outranks_min_samples),
        SCRIPTED(a_device_fault_ends_the_row),
        SCRIPTED(back_to_back_calls_are_not_flushed),
        SCRIPTED(work_on_another_stream_is_noticed),
        SCRIPTED(queue_places_favour_neither_side),
        SCRIPTED(a_hurried_pair_of_short_calls_still_gets_64_samples),
        SCRIPTED(a_hurried_pair_of_long_calls_stops_at_min_samples),
        SCRIPTED(a_planted_slowdown_has_the_size_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The sampler on a modelled GPU, whose clock moves only by what is done on it. */
#include "harness/worker/quiet_bus.h"
#include "harness/worker/sampler.h"
#include "harness/worker/stale.h"
#include "tests/harness/unit.h"

#include <string.h>

#define FLOOR 4e-6
#define LAUNCH 5e-6
#define CALL 100e-6
#define FULL_CLOCK 1e9
#define WIPING_SLOWS 1.15
#define TRACER_SLOWS 8e-6

static struct {
    double now, started, stopped, step, clock_rate, wiping_until, slowness, call;
    bool held, call_waits, gave_way, tracing, attached, poisoned, evicted;
    unsigned blocks, holds, flushes, calls, throttled_every, fault_at;
    int profiled_calls;
    struct activities traced;
} gpu;

static void trace_kernel(bool is_stamp, double seconds)
{
    static struct activity records[1024];
    if (!gpu.tracing)
        return;
    assert_true(gpu.traced.count < COUNT_OF(records));
    records[gpu.traced.count] = (struct activity){
        .work = {.kind = WORK_KERNEL, .name = "kernel", .grid = {gpu.blocks, 1, 1}},
        .role = is_stamp ? ROLE_STAMP : ROLE_WORK,
        .order = (uint32_t)gpu.traced.count,
        .start = (uint64_t)(gpu.now * 1e9),
        .end = (uint64_t)((gpu.now + seconds) * 1e9)};
    gpu.traced = (struct activities){records, gpu.traced.count + 1, false};
}

static double on_the_bus(double seconds)
{
    return gpu.now < gpu.wiping_until ? WIPING_SLOWS * seconds : seconds;
}

static void flush_cache(enum cache_mode mode)
{
    (void)mode;
    gpu.flushes++;
    gpu.now += on_the_bus(30e-6);
}

static void delay(double seconds)
{
    gpu.now += seconds;
}

static void start_timer(void)
{
    trace_kernel(true, 0);
    gpu.started = gpu.now;
}

static void stop_timer(void)
{
    gpu.stopped = gpu.now += FLOOR;
    trace_kernel(true, 0);
}

static struct timer_reading read_timer(void)
{
    bool throttled = gpu.throttled_every && gpu.calls % gpu.throttled_every == 0;
    return (struct timer_reading){
        gpu.step * (floor(gpu.stopped / gpu.step) - floor(gpu.started / gpu.step)),
        throttled ? FULL_CLOCK / 2 : FULL_CLOCK};
}

static void wait_for_stream(void) {}

static const char *fault(void)
{
    return gpu.fault_at && gpu.calls >= gpu.fault_at ? "an illegal address" : NULL;
}

static void hold_stream(double timeout)
{
    (void)timeout;
    gpu.holds += gpu.calls > 0;
    gpu.held = true;
    gpu.gave_way = false;
}

static bool release_stream(void)
{
    gpu.held = false;
    return !gpu.gave_way;
}

static double now(void)
{
    return gpu.now;
}

static void call(void *context)
{
    (void)context;
    gpu.calls++;
    gpu.gave_way |= gpu.held && gpu.call_waits;
    trace_kernel(false, gpu.call);
    gpu.now += on_the_bus(gpu.call) + (gpu.held ? 0 : LAUNCH + gpu.attached * TRACER_SLOWS);
}

static void restore(void *context)
{
    (void)context;
    gpu.now += 1e-3;
}

static struct {
    struct arena arena;
    struct device device;
    struct request request;
    struct sampling sampling;
    struct visit visit;
    struct sampler sampler;
} rig;

static int set_up(void **state)
{
    (void)state;
    memset(&gpu, 0, sizeof gpu);
    gpu.step = 32e-9;
    gpu.call = CALL;
    rig.device = (struct device){
        .gpu.figures = {.sm_default_clock_rate = (int64_t)FULL_CLOCK, .number_of_sms = 100},
        .flush_cache = flush_cache,
        .delay = delay,
        .start_timer = start_timer,
        .stop_timer = stop_timer,
        .wait_for_stream = wait_for_stream,
        .fault = fault,
        .hold_stream = hold_stream,
        .release_stream = release_stream,
        .read_timer = read_timer,
        .now = now,
        .sleep = delay};
    rig.request = (struct request){.extra_times = true};
    rig.sampling = default_sampling;
    rig.visit = (struct visit){.arena = &rig.arena};
    rig.sampler = (struct sampler){.device = &rig.device,
                                   .request = &rig.request,
                                   .sampling = &rig.sampling,
                                   .visit = &rig.visit,
                                   .call.run = call};
    quiet_bus_calibrate(&rig.device);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    arena_free(&rig.arena);
    return 0;
}

static double mean_of(enum timer timer)
{
    return timing_from_samples(&rig.arena, rig.visit.times[timer].values,
                               rig.visit.times[timer].count)
        .mean;
}

static void flush_launch_and_restore_stay_out_of_the_time(void **state)
{
    (void)state;
    rig.sampler.call.before = restore;
    assert_true(sampler_run(&rig.sampler));
    assert_near(mean_of(TIMER_CALL), CALL + FLOOR, 32e-9);
    assert_true(rig.visit.held && !rig.visit.warnings);
    assert_near(mean_of(TIMER_BATCH), CALL, FLOOR / 10);
    assert_in_range(rig.visit.batch_calls, 10, 24);
}

static void the_timers_step_and_floor_are_measured(void **state)
{
    (void)state;
    gpu.step = 1.024e-6;
    assert_true(sampler_run(&rig.sampler));
    assert_near(rig.visit.timer_step, 1.024e-6, 1e-9);
    assert_near(rig.visit.timer_floor, FLOOR, 1.024e-6);
}

static void an_undeclared_wait_is_found_and_said(void **state)
{
    (void)state;
    gpu.call_waits = true;
    assert_true(sampler_run(&rig.sampler));
    assert_int_equal(gpu.holds, 2);
    assert_true(!rig.visit.held && rig.visit.synchronizes &&
                rig.visit.warnings == WARNING_NOT_HELD);
    assert_near(mean_of(TIMER_CALL), CALL + LAUNCH + FLOOR, 32e-9);
}

static void a_declared_wait_is_never_held_or_called_throttled(void **state)
{
    (void)state;
    gpu.call_waits = rig.sampler.call.synchronizes = true;
    gpu.throttled_every = 1;
    assert_true(sampler_run(&rig.sampler));
    assert_int_equal(
        gpu.holds + rig.visit.warnings + rig.visit.throttled_samples + rig.visit.batch_calls, 0);
}

static void throttled_samples_are_discarded_and_counted(void **state)
{
    (void)state;
    gpu.throttled_every = 5;
    assert_true(sampler_run(&rig.sampler));
    assert_int_equal(rig.visit.times[TIMER_CALL].count, 256);
    assert_int_equal(rig.visit.throttled_samples, 64);
}

static void endless_throttling_is_an_error(void **state)
{
    (void)state;
    gpu.throttled_every = 1;
    assert_false(sampler_run(&rig.sampler));
    assert_non_null(strstr(rig.visit.reason, "--throttle-threshold"));
}

static void the_timeout_outranks_min_samples(void **state)
{
    (void)state;
    rig.sampling.min_samples = 100000;
    rig.sampling.timeout = 0.01;
    assert_true(sampler_run(&rig.sampler));
    assert_in_range(rig.visit.times[TIMER_CALL].count, 70, 80);
    assert_int_equal(rig.visit.warnings, WARNING_TIMED_OUT);
}

static void a_device_fault_ends_the_row(void **state)
{
    (void)state;
    gpu.fault_at = 7;
    assert_false(sampler_run(&rig.sampler));
    assert_int_equal(gpu.calls, 7);
    assert_string_equal(rig.visit.reason, "device error: an illegal address");
}

static const char *start_trace(void)
{
    gpu.traced.count = 0;
    gpu.tracing = gpu.attached = true;
    return NULL;
}

static const char *stop_trace(struct activities *activities)
{
    gpu.tracing = false;
    *activities = gpu.traced;
    return NULL;
}

static char *demangle(const char *name)
{
    (void)name;
    return NULL;
}

static void allow_traces(void)
{
    rig.device.start_trace = start_trace;
    rig.device.stop_trace = stop_trace;
    rig.request.traced = true;
    rig.device.demangle = demangle;
}

static void a_short_traced_call_gives_only_its_device_time(void **state)
{
    (void)state;
    allow_traces();
    rig.sampler.call.synchronizes = true;
    assert_true(sampler_run(&rig.sampler));
    assert_true(rig.visit.disturbed);
    assert_int_equal(rig.visit.times[TIMER_DEVICE].count, 18); /* 2 ms of traced calls */
    assert_int_equal(gpu.calls, 1 + 18);
    assert_near(mean_of(TIMER_DEVICE), CALL, 2e-9);
    assert_int_equal(rig.visit.work_count, 1);
}

static void a_long_call_gives_both_times_from_the_same_samples(void **state)
{
    (void)state;
    allow_traces();
    gpu.call = 0.2;
    assert_true(sampler_run(&rig.sampler));
    assert_false(rig.visit.disturbed);
    assert_int_equal(gpu.calls, 1 + rig.visit.times[TIMER_CALL].count);
    assert_near(mean_of(TIMER_DEVICE), 0.2, 1e-7);
    assert_near(mean_of(TIMER_CALL), 0.2 + FLOOR, 1e-7);
}

static void a_long_call_of_very_many_blocks_is_timed_again_without_the_trace(void **state)
{
    (void)state;
    allow_traces();
    gpu.call = 2e-3;
    gpu.blocks = 500000;
    assert_true(sampler_run(&rig.sampler));
    assert_true(rig.visit.disturbed);
}

static void a_benchmark_that_reads_its_times_has_them_in_every_visit(void **state)
{
    (void)state;
    allow_traces();
    rig.request.extra_times = false;
    rig.sampling.no_hold = rig.sampler.call.reads_times = true;
    assert_true(sampler_run(&rig.sampler));
    assert_true(rig.visit.times[TIMER_CPU].count && rig.visit.batch_calls);
}

static void mark_for_profiler(bool begins)
{
    gpu.profiled_calls += begins ? -(int)gpu.calls : (int)gpu.calls;
}

static void a_profiler_is_shown_exactly_one_call(void **state)
{
    (void)state;
    rig.device.mark_for_profiler = mark_for_profiler;
    assert_true(sample_take(&rig.sampler) && sample_for_profiler(&rig.sampler));
    assert_int_equal(gpu.profiled_calls, 1);
}

static void the_wiping_of_freed_memory_is_waited_out(void **state)
{
    (void)state;
    gpu.wiping_until = gpu.now + 0.3; /* as after 140 GB */
    assert_true(sampler_run(&rig.sampler));
    assert_near(mean_of(TIMER_CALL), CALL + FLOOR, 32e-9);
}

static void a_bus_that_stays_busy_is_waited_for_once(void **state)
{
    (void)state;
    gpu.wiping_until = INFINITY;
    quiet_bus_wait(&rig.device);
    assert_near(gpu.now, 0.6, 0.001);
    gpu.flushes = 0;
    quiet_bus_wait(&rig.device);
    assert_int_equal(gpu.flushes, 3);
}

static double planted_time(double share)
{
    tear_down(NULL);
    set_up(NULL);
    rig.request = (struct request){.padded = true, .planted = share};
    assert_true(sampler_run(&rig.sampler));
    return mean_of(TIMER_CALL);
}

static void a_planted_slowdown_is_a_share_of_the_real_call(void **state)
{
    (void)state;
    assert_near(planted_time(0.03) - planted_time(0), 0.03 * (CALL + FLOOR), 32e-9);
}

static void skip_time_skips_a_short_warm_up(void **state)
{
    (void)state;
    rig.sampling.skip_time = 2 * CALL;
    rig.sampling.warmup_runs = 3;
    assert_false(sampler_run(&rig.sampler));
    assert_int_equal(rig.visit.state, ROW_SKIPPED);
    assert_int_equal(gpu.calls, 3);
}

static void poison(void *context)
{
    (void)context;
    gpu.poisoned = gpu.evicted = true;
}

static void poison_and_undo(void *context)
{
    poison(context);
    gpu.poisoned = false;
}

static bool is_stale(void)
{
    return call_lives_off_its_output(rig.sampler, poison, poison_and_undo);
}

static void lazy_call(void *context)
{
    if (gpu.poisoned)
        call(context);
    gpu.poisoned = false;
}

static void a_call_that_lives_off_its_output_is_found(void **state)
{
    (void)state;
    rig.sampler.call = (struct timed_call){.before = poison, .run = lazy_call};
    assert_true(sampler_run(&rig.sampler));
    assert_near(mean_of(TIMER_CALL), CALL + FLOOR, 32e-9);
    assert_true(is_stale());
}

static void such_a_call_is_found_where_no_sample_was_poisoned(void **state)
{
    (void)state;
    rig.sampler.call.run = lazy_call;
    assert_true(sampler_run(&rig.sampler));
    assert_true(is_stale());
}

static void a_steady_call_is_cleared_by_one_sample(void **state)
{
    (void)state;
    rig.sampler.call.before = poison;
    assert_true(sampler_run(&rig.sampler));
    const unsigned calls = gpu.calls;
    assert_false(is_stale());
    assert_int_equal(gpu.calls, calls + 1);
}

static void call_that_needs_its_cache(void *context)
{
    call(context);
    gpu.now += gpu.evicted ? 2 * CALL : 0;
    gpu.evicted = false;
}

static void poison_that_evicts_the_input_makes_no_call_stale(void **state)
{
    (void)state;
    rig.sampler.call = (struct timed_call){.before = poison, .run = call_that_needs_its_cache};
    assert_true(sampler_run(&rig.sampler));
    assert_false(is_stale());
}

static void call_on_a_machine_that_speeds_up(void *context)
{
    call(context);
    gpu.now += gpu.slowness;
}

static void a_machine_that_speeds_up_makes_no_call_stale(void **state)
{
    (void)state;
    gpu.slowness = 2 * CALL;
    rig.sampler.call =
        (struct timed_call){.before = poison, .run = call_on_a_machine_that_speeds_up};
    assert_true(sampler_run(&rig.sampler));
    gpu.slowness = 0;
    assert_false(is_stale());
}

#define ON_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_RIG(flush_launch_and_restore_stay_out_of_the_time),
        ON_RIG(the_timers_step_and_floor_are_measured),
        ON_RIG(an_undeclared_wait_is_found_and_said),
        ON_RIG(a_declared_wait_is_never_held_or_called_throttled),
        ON_RIG(throttled_samples_are_discarded_and_counted),
        ON_RIG(endless_throttling_is_an_error),
        ON_RIG(the_timeout_outranks_min_samples),
        ON_RIG(a_device_fault_ends_the_row),
        ON_RIG(a_short_traced_call_gives_only_its_device_time),
        ON_RIG(a_long_call_gives_both_times_from_the_same_samples),
        ON_RIG(a_long_call_of_very_many_blocks_is_timed_again_without_the_trace),
        ON_RIG(a_benchmark_that_reads_its_times_has_them_in_every_visit),
        ON_RIG(a_profiler_is_shown_exactly_one_call),
        ON_RIG(the_wiping_of_freed_memory_is_waited_out),
        ON_RIG(a_bus_that_stays_busy_is_waited_for_once),
        ON_RIG(a_planted_slowdown_is_a_share_of_the_real_call),
        ON_RIG(skip_time_skips_a_short_warm_up),
        ON_RIG(a_call_that_lives_off_its_output_is_found),
        ON_RIG(such_a_call_is_found_where_no_sample_was_poisoned),
        ON_RIG(a_steady_call_is_cleared_by_one_sample),
        ON_RIG(poison_that_evicts_the_input_makes_no_call_stale),
        ON_RIG(a_machine_that_speeds_up_makes_no_call_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

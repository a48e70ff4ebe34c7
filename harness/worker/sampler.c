#include "harness/worker/sampler.h"

#include "harness/worker/kernel_name.h"
#include "harness/worker/quiet_bus.h"
#include "harness/worker/stopping.h"
#include "harness/worker/timer.h"
#include "harness/worker/trace.h"
#include "harness/worker/turns.h"
#include "results/statistics/reduction.h"

#include <stdlib.h>

enum { PLANTING_SAMPLES = 3, MAX_BATCH_CALLS = 128 };

/* Unless a number is asked for, a trace takes about this long. Device times jitter by a fixed time,
 * so longer calls need fewer samples. */
#define TRACED_SECONDS 0.002
enum { LEAST_TRACED = 3, MOST_TRACED = 32 };

/* Tracing lengthens the host's part of a call by a fraction, and a kernel by the instructions that
 * it adds to each block. Where those two are so small a share, the same samples give both event and
 * device times. */
#define UNDISTURBED_SHARE 0.04
#define TRACING_CYCLES_A_BLOCK 32.0

/* A held call's CPU time comes from its first samples alone, since it costs each a wait. */
enum { CPU_TIME_SAMPLES = 32 };

/* A call must outlast the bare timer by this share to have been seen at all, and by this long:
 * a call of a function that does nothing may take so much. */
#define FLOOR_SHARE 0.25
#define FLOOR_SECONDS 50e-9

/* Launch overhead is lost in a call this slow, so it gets no batch. */
#define SLOW_CALL_SECONDS 0.1

/* On a GPU both sides of a planted slowdown are delayed this much, so that only the length differs
 * and the delay cannot hide behind the host's queueing of the stop event. */
#define PADDING_SECONDS 5e-6

/* One visit's run of cold samples. */
struct cold_run {
    struct sampler *sampler;
    struct stopping stopping;
    struct turns turns;
    double start;
    bool tracing, gave_way;
};

/* The stream is not held, since a first call may allocate or load kernels, which waits for it. */
static bool warm_up(struct sampler *sampler)
{
    const struct sampling *sampling = sampler->sampling;
    double start = sampler->device->now();
    uint64_t runs = sampler->call.is_warm && sampling->skip_time <= 0;
    for (; !runs || runs < sampling->warmup_runs; runs++) {
        if (!sample_take(sampler))
            return false;
        if (sampling->warmup_seconds > 0 &&
            sampler->device->now() - start > sampling->warmup_seconds)
            break;
    }
    return sampler->latest.timer.seconds >= sampling->skip_time ||
           visit_end(sampler->visit, ROW_SKIPPED, "the warm-up call was shorter than --skip-time");
}

static bool plant_slowdown(struct sampler *sampler)
{
    double call = INFINITY;
    for (int i = 0; i < PLANTING_SAMPLES && sample_take(sampler); i++)
        call = fmin(call, sampler->latest.timer.seconds);
    sampler->padding =
        (sampler->device->is_host ? 0 : PADDING_SECONDS) + sampler->request->planted * call;
    return sampler->visit->state == ROW_MEASURED;
}

/* The clock is cycles over a time that may be a step too long. In a call that synchronises, the
 * time includes the GPU's idling. */
static bool is_throttled(const struct sampler *sampler)
{
    struct timer_reading timer = sampler->latest.timer;
    double least = sampler->sampling->throttle_threshold *
                   (double)sampler->device->gpu.figures.sm_default_clock_rate;
    return !sampler->call.synchronizes && timer.clock_rate > 0 &&
           timer.clock_rate * timer.seconds < least * (timer.seconds - sampler->device->timer_step);
}

static bool wants_extra_times(const struct sampler *sampler)
{
    return sampler->request->extra_times || sampler->call.reads_times;
}

static void keep(struct cold_run *run)
{
    const struct sampler *sampler = run->sampler;
    struct visit *visit = sampler->visit;
    stopping_add(&run->stopping, sampler->latest.timer.seconds);
    series_add(visit->arena, &visit->times[TIMER_CALL], sampler->latest.timer.seconds);
    if (sampler->device->is_host)
        return;
    series_add(visit->arena, &visit->clocks, sampler->latest.timer.clock_rate);
    if ((run->tracing || wants_extra_times(sampler)) && !sampler->skips_cpu_time)
        series_add(visit->arena, &visit->times[TIMER_CPU], sampler->latest.cpu_seconds);
}

/* A hold that gives way once may mean a hiccup of the host's, or a slow path that waits. Twice in a
 * row means a call that always waits. Until we know which, no first sample is kept. */
static bool hold_is_sound(struct cold_run *run)
{
    struct sampler *sampler = run->sampler;
    const bool gave_way = sampler->latest.gave_way;
    if (gave_way && run->gave_way) {
        sampler->call.synchronizes = sampler->visit->synchronizes = true;
        sampler->holding = false;
    }
    run->gave_way = gave_way;
    return !gave_way || run->stopping.count;
}

static double seconds_spent(const struct cold_run *run)
{
    return run->sampler->device->now() - run->start - run->turns.waited;
}

static bool has_enough(const struct cold_run *run)
{
    const struct stopping *stopping = &run->stopping;
    if (!stopping->count)
        return false;
    if (!run->tracing || stopping->request->samples)
        return stopping_is_done(stopping);
    const double count = (double)stopping->count;
    return stopping->fastest > SLOW_CALL_SECONDS || count >= MOST_TRACED ||
           (count >= LEAST_TRACED && count * stopping->mean >= TRACED_SECONDS) ||
           stopping_is_done(stopping);
}

static bool sample_cold(struct cold_run *run)
{
    struct sampler *sampler = run->sampler;
    const struct sampling *sampling = sampler->sampling;
    struct visit *visit = sampler->visit;
    const uint64_t *const count = &run->stopping.count;
    while (!has_enough(run)) {
        if ((*count || visit->throttled_samples) && seconds_spent(run) >= sampling->timeout) {
            visit->warnings |= WARNING_TIMED_OUT;
            break;
        }
        sampler->skips_cpu_time =
            sampler->holding &&
            (*count >= CPU_TIME_SAMPLES || !(run->tracing || wants_extra_times(sampler)));
        /* The first call of a turn pays for the switch between the processes. */
        if ((turns_pause_if_due(&run->turns) && !sample_take(sampler)) || !sample_take(sampler))
            return false;
        if (!hold_is_sound(run))
            continue;
        if (is_throttled(sampler)) {
            visit->throttled_samples++;
            sampler->device->sleep(sampling->throttle_pause);
        } else {
            keep(run);
        }
    }
    if (visit->throttled_samples > *count)
        visit->warnings |= WARNING_THROTTLED;
    return *count ||
           visit_end(visit, ROW_ERROR,
                     "the SM clock stayed below %g%% of its default; see --throttle-threshold",
                     100 * sampling->throttle_threshold);
}

static double typical(const struct visit *visit, enum timer timer)
{
    const struct series *times = &visit->times[timer];
    return reduce_samples(times->values, times->count, visit->timer_step).typical;
}

static void name_kernels(const struct device *device, struct visit *visit)
{
    for (struct work_item *work = visit->work; work < visit->work + visit->work_count; work++) {
        char *demangled = work->kind == WORK_KERNEL ? device->demangle(work->name) : NULL;
        if (demangled)
            work->name = readable_kernel_name(visit->arena, demangled);
        free(demangled);
    }
}

static bool trace_disturbs(const struct device *device, const struct visit *visit)
{
    const struct result_device *gpu = &device->gpu.figures;
    double in_blocks = 0;
    for (const struct work_item *work = visit->work; work < visit->work + visit->work_count; work++)
        in_blocks += work->count * work->grid[0] * work->grid[1] * work->grid[2] *
                     TRACING_CYCLES_A_BLOCK /
                     (double)(gpu->number_of_sms * gpu->sm_default_clock_rate);
    const double undisturbed = typical(visit, TIMER_DEVICE) - in_blocks;
    return !(undisturbed >= (1 - UNDISTURBED_SHARE) * typical(visit, TIMER_CPU));
}

static void sample_traced(struct cold_run *run)
{
    struct sampler *sampler = run->sampler;
    const struct device *device = sampler->device;
    struct visit *visit = sampler->visit;
    if (!device->start_trace || !sampler->request->traced || sampler->sampling->no_device_time ||
        (visit->no_device_time = device->start_trace()))
        return;
    const uint64_t calls_before = sampler->calls;
    run->tracing = true;
    sample_cold(run);
    run->tracing = false;
    struct activities activities;
    visit->no_device_time = device->stop_trace(&activities);
    visit->tracer_stays = activities.tracer_stays;
    if (!visit->no_device_time && visit->state == ROW_MEASURED)
        trace_summarise(activities, sampler->calls - calls_before, visit);
    name_kernels(device, visit);
    visit->disturbed = trace_disturbs(device, visit);
}

static void sample_batches(struct sampler *sampler, double call_seconds)
{
    struct visit *visit = sampler->visit;
    const double wanted = sampler->sampling->batch_seconds;
    const bool usual = sampler->request->extra_times && sampler->holding && !visit->disturbed &&
                       call_seconds <= SLOW_CALL_SECONDS;
    if (sampler->device->is_host || sampler->call.no_batch || sampler->sampling->no_batch ||
        !(usual || sampler->call.reads_times))
        return;
    const size_t count = (size_t)fmin(2 + wanted / call_seconds, MAX_BATCH_CALLS);
    const double start = sampler->device->now();
    for (double total = 0; total < wanted;) {
        const double seconds = sample_back_to_back(sampler, count);
        /* A benchmark that reads the time must get one, so it goes on without the hold. */
        if (isnan(seconds) && sampler->holding && sampler->call.reads_times) {
            sampler->holding = false;
            continue;
        }
        if (!(seconds > 0))
            return;
        series_add(visit->arena, &visit->times[TIMER_BATCH], seconds / (double)count);
        visit->batch_calls += count;
        total += seconds;
        sampler->batch_walltime = sampler->device->now() - start;
    }
}

static void warn_if_implausible(struct sampler *sampler, double call_seconds)
{
    struct visit *visit = sampler->visit;
    double floor = sampler->device->timer_floor;
    double peak = (double)sampler->device->gpu.figures.global_memory_bus_bandwidth;
    if (call_seconds - floor < fmax(FLOOR_SHARE * floor, FLOOR_SECONDS))
        visit->warnings |= WARNING_TIMER_FLOOR;
    if (peak > 0 && visit->cache != CACHE_WARM && visit->bytes_moved / call_seconds > peak)
        visit->warnings |= WARNING_ABOVE_PEAK;
}

static bool prepare(struct sampler *sampler)
{
    struct device *device = sampler->device;
    struct visit *visit = sampler->visit;
    visit->timer_step = device->timer_step;
    visit->timer_floor = device->timer_floor;
    visit->cache = device->is_host ? CACHE_WARM : sampler->sampling->cache;
    visit->synchronizes = sampler->request->synchronizes;
    sampler->call.synchronizes |= visit->synchronizes;
    if (!warm_up(sampler))
        return false;
    /* The warm-up may free memory too. The wait flushes the cache, so a warm row refills it. */
    if (!device->is_host) {
        quiet_bus_wait(device);
        if (visit->cache == CACHE_WARM && !sample_take(sampler))
            return false;
    }
    sampler->holding =
        device->hold_stream && !sampler->sampling->no_hold && !sampler->call.synchronizes;
    return !sampler->request->padded || plant_slowdown(sampler);
}

bool sampler_run(struct sampler *sampler)
{
    struct visit *visit = sampler->visit;
    if (sampler->device->timer_step == 0)
        timer_measure(sampler);
    struct cold_run run = {
        .sampler = sampler,
        .stopping = {.rule = sampler->sampling, .request = sampler->request, .arena = visit->arena},
        .turns = {.are_taken = sampler->request->in_turns, .now = sampler->device->now},
        .start = sampler->device->now()};
    if (!prepare(sampler))
        return false;
    const double preparing = seconds_spent(&run);
    run.start += preparing;
    sample_traced(&run);
    if (visit->state != ROW_MEASURED || (!visit->disturbed && !sample_cold(&run)))
        return false;
    visit->held = sampler->holding;
    visit->warnings |= visit->synchronizes ? WARNING_NOT_HELD : 0;
    const double call_seconds = typical(visit, TIMER_CALL);
    warn_if_implausible(sampler, call_seconds);
    sample_batches(sampler, call_seconds);
    visit->walltime = preparing + seconds_spent(&run);
    turns_end(&run.turns);
    return visit->state == ROW_MEASURED;
}

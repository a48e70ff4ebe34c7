#include "harness/worker/sampler.h"

#include "harness/worker/settle.h"
#include "harness/worker/stopping.h"
#include "harness/worker/trace.h"
#include "results/statistics/reduction.h"
#include "results/support/order.h"

#include <stdlib.h>

enum { FLOOR_SAMPLES = 9, STEP_SAMPLES = 24, PLANTING_SAMPLES = 3, MAX_BATCH_CALLS = 128 };
/* Unless they are asked for, device times get a share of the samples that event times got. Their
 * jitter is a fixed time, so longer calls need fewer. */
enum { SAMPLES_A_TRACED_ONE = 4, LEAST_TRACED = 3, MOST_TRACED = 48 };
#define TRACED_SECONDS 0.002

/* A held call's CPU time comes from its first samples alone, since it costs each a wait. */
enum { CPU_TIME_SAMPLES = 32 };

/* The delays that find the timer's step differ by this, and cover the coarsest known: 1.024 us. */
#define STEP_SEARCH_SECONDS 70e-9
#define ROUNDING_SECONDS 0.5e-9

/* A call must outlast the bare timer by this share to have been seen at all, and by this long:
 * a call of a function that does nothing may take so much. */
#define FLOOR_SHARE 0.25
#define FLOOR_SECONDS 50e-9

/* A device that answers this many timer floors later than when idle has work on another stream. */
#define IDLE_FLOORS 8
#define ESCAPED_FLOORS 200

/* Launch overhead is lost in a call this slow, so it gets no batch. */
#define SLOW_CALL_SECONDS 0.1

/* On a GPU both sides of a planted slowdown are delayed this much, so that only the length differs
 * and the delay cannot hide behind the host's queueing of the stop event. */
#define PADDING_SECONDS 5e-6

static void do_nothing(void *context)
{
    (void)context;
}

/* The floor is what the timer reads with no call, and the step the least gap between readings. */
static void measure_timer(const struct sampler *user)
{
    struct device *device = user->device;
    struct sampler sampler = *user;
    sampler.call = (struct timed_call){.run = do_nothing};
    sampler.holding = device->hold_stream && !user->sampling->no_hold;
    double readings[FLOOR_SAMPLES + STEP_SAMPLES];
    device->idle_lag = INFINITY;
    for (int i = 0; i < FLOOR_SAMPLES + STEP_SAMPLES; i++) {
        sampler.padding = (i + 1 - FLOOR_SAMPLES) * STEP_SEARCH_SECONDS;
        if (!sample_take(&sampler))
            return;
        readings[i] = sampler.latest.timer.seconds;
        device->idle_lag = fmin(device->idle_lag, sampler.latest.lag);
    }
    qsort(readings, FLOOR_SAMPLES, sizeof *readings, order_doubles);
    device->timer_floor = readings[FLOOR_SAMPLES / 2];
    qsort(readings, COUNT_OF(readings), sizeof *readings, order_doubles);
    device->timer_step = fmax(readings[COUNT_OF(readings) - 1], ROUNDING_SECONDS);
    for (size_t i = 1; i < COUNT_OF(readings); i++)
        if (readings[i] - readings[i - 1] > ROUNDING_SECONDS)
            device->timer_step = fmin(device->timer_step, readings[i] - readings[i - 1]);
}

/* Keeps what came before out of this row's time. An earlier trace only slows the host, which a held
 * call does not feel, and leaving it costs milliseconds. */
static void clear_the_way(struct sampler *sampler)
{
    struct device *device = sampler->device;
    if (device->is_host)
        return;
    bool unheld = sampler->call.synchronizes || sampler->sampling->no_hold;
    bool detached = unheld && device->detach_tracer && device->detach_tracer();
    settle(device);
    if (detached || sampler->sampling->cache == CACHE_WARM)
        sampler->call.is_warm = false;
}

/* With no hold, since a first call may allocate or load kernels, which waits for the device. */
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

static void keep(struct sampler *sampler)
{
    struct visit *visit = sampler->visit;
    series_add(visit->arena, &visit->times[TIMER_CALL], sampler->latest.timer.seconds);
    if (sampler->device->is_host)
        return;
    series_add(visit->arena, &visit->clocks, sampler->latest.timer.clock_rate);
    if (sampler->request->thorough && !sampler->skips_cpu_time)
        series_add(visit->arena, &visit->times[TIMER_CPU], sampler->latest.cpu_seconds);
}

/* One hold that gives way may be the host's hiccup, or a slow path that waits. Two in a row are a
 * call that always does. Until that is known, no first sample is taken. */
static bool settle_hold(struct sampler *sampler, bool *gave_way_before)
{
    bool gave_way = sampler->latest.gave_way;
    if (gave_way && *gave_way_before) {
        sampler->call.synchronizes = sampler->visit->synchronizes = true;
        sampler->holding = false;
        const struct sample taken = sampler->latest;
        clear_the_way(sampler);
        warm_up(sampler);
        sampler->latest = taken;
    }
    *gave_way_before = gave_way;
    return !gave_way || sampler->visit->times[TIMER_CALL].count;
}

static bool sample_cold(struct sampler *sampler)
{
    const struct device *device = sampler->device;
    const struct sampling *sampling = sampler->sampling;
    struct visit *visit = sampler->visit;
    struct stopping stopping = {
        .rule = sampling, .request = sampler->request, .arena = visit->arena};
    double start = device->now();
    double least_lag = INFINITY;
    for (bool gave_way = false; !stopping.count || !stopping_is_done(&stopping);) {
        if ((stopping.count || visit->throttled_samples) &&
            device->now() - start >= sampling->timeout) {
            visit->warnings |= WARNING_TIMED_OUT;
            break;
        }
        sampler->skips_cpu_time =
            sampler->holding && (!sampler->request->thorough || stopping.count >= CPU_TIME_SAMPLES);
        if (!sample_take(sampler))
            return false;
        least_lag = fmin(least_lag, sampler->latest.lag - device->idle_lag);
        /* Such a row is an error, however many more samples it gets. */
        if (stopping.count > 2 && !device->is_host &&
            least_lag > ESCAPED_FLOORS * device->timer_floor)
            break;
        if (!settle_hold(sampler, &gave_way))
            continue;
        if (is_throttled(sampler)) {
            visit->throttled_samples++;
            device->sleep(sampling->throttle_pause);
            continue;
        }
        keep(sampler);
        stopping_add(&stopping, sampler->latest.timer.seconds);
    }
    if (!device->is_host && stopping.count > 2 && least_lag > IDLE_FLOORS * device->timer_floor)
        visit->warnings |= WARNING_OTHER_STREAM;
    if (visit->throttled_samples > stopping.count)
        visit->warnings |= WARNING_THROTTLED;
    return stopping.count ||
           visit_end(visit, ROW_ERROR,
                     "the SM clock stayed below %g%% of its default; see --throttle-threshold",
                     100 * sampling->throttle_threshold);
}

static void sample_batches(struct sampler *sampler, double call_seconds)
{
    struct visit *visit = sampler->visit;
    double wanted = sampler->sampling->batch_seconds;
    bool usual = sampler->request->thorough && call_seconds <= SLOW_CALL_SECONDS;
    if (!sampler->holding || sampler->call.no_batch || sampler->sampling->no_batch ||
        !(usual || sampler->call.needs_batch))
        return;
    size_t count = (size_t)fmin(2 + wanted / call_seconds, MAX_BATCH_CALLS);
    for (double total = 0; total < wanted;) {
        double seconds = sample_back_to_back(sampler, count);
        if (!(seconds > 0))
            return;
        series_add(visit->arena, &visit->times[TIMER_BATCH], seconds / (double)count);
        visit->batch_calls += count;
        total += seconds;
    }
}

static size_t traced_sample_count(const struct sampler *sampler, double call_seconds)
{
    const struct request *request = sampler->request;
    size_t share = sampler->visit->times[TIMER_CALL].count / SAMPLES_A_TRACED_ONE;
    double count = fmin(fmin((double)share, MOST_TRACED), TRACED_SECONDS / call_seconds);
    if (request->traced_samples)
        count = call_seconds <= SHORT_CALL_SECONDS
                    ? request->traced_samples
                    : fmax(request->least_samples,
                           fmin(request->traced_samples, request->seconds / call_seconds));
    return call_seconds > SLOW_CALL_SECONDS ? 1 : (size_t)fmax(count, LEAST_TRACED);
}

/* Tracing lengthens event times, so device times come from samples of their own. A trace also tells
 * work on another stream from a host that is slow to answer. */
static void sample_device(struct sampler *sampler, double call_seconds)
{
    const struct device *device = sampler->device;
    struct visit *visit = sampler->visit;
    const bool wanted = sampler->request->traced || visit->warnings & WARNING_OTHER_STREAM;
    if (!device->start_trace || !wanted || sampler->sampling->no_device_time ||
        (visit->no_device_time = device->start_trace()))
        return;
    size_t count = traced_sample_count(sampler, call_seconds);
    for (size_t done = 0; done < count && sample_take(sampler);)
        done++;
    struct activities activities;
    visit->no_device_time = device->stop_trace(&activities);
    if (!visit->no_device_time && visit->state == ROW_MEASURED)
        trace_summarise(activities, count, visit);
    for (size_t i = 0; i < visit->work_count; i++) {
        char *demangled =
            visit->work[i].kind == WORK_KERNEL ? device->demangle(visit->work[i].name) : NULL;
        if (demangled)
            visit->work[i].name = readable_kernel_name(visit->arena, demangled);
        free(demangled);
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

bool sampler_run(struct sampler *sampler)
{
    struct device *device = sampler->device;
    struct visit *visit = sampler->visit;
    if (device->timer_step == 0)
        measure_timer(sampler);
    visit->timer_step = device->timer_step;
    visit->timer_floor = device->timer_floor;
    visit->cache = device->is_host ? CACHE_WARM : sampler->sampling->cache;
    visit->synchronizes = sampler->request->synchronizes;
    sampler->call.synchronizes |= visit->synchronizes;

    double start = device->now();
    clear_the_way(sampler);
    if (!warm_up(sampler))
        return false;
    sampler->holding =
        device->hold_stream && !sampler->sampling->no_hold && !sampler->call.synchronizes;
    if ((sampler->request->padded && !plant_slowdown(sampler)) || !sample_cold(sampler))
        return false;
    visit->held = sampler->holding;
    visit->warnings |= visit->synchronizes ? WARNING_NOT_HELD : 0;

    const struct series *times = &visit->times[TIMER_CALL];
    double call_seconds = reduce_samples(times->values, times->count, device->timer_step).typical;
    warn_if_implausible(sampler, call_seconds);
    /* Work that escapes the timer would make batches run for minutes, so it is ruled out first. */
    const bool suspected = visit->warnings & WARNING_OTHER_STREAM;
    if (!suspected)
        sample_batches(sampler, call_seconds);
    if (visit->state == ROW_MEASURED)
        sample_device(sampler, call_seconds);
    if (visit->warnings & WARNING_OTHER_STREAM && !visit->times[TIMER_DEVICE].count)
        visit_end(visit, ROW_ERROR, "%s", escaped_work);
    if (suspected && visit->state == ROW_MEASURED)
        sample_batches(sampler, call_seconds);
    visit->walltime = device->now() - start;
    return visit->state == ROW_MEASURED;
}

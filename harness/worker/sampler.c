#include "harness/worker/sampler.h"

#include "harness/worker/pairing.h"
#include "harness/worker/queue.h"

/* Five is the least that gives a noise. */
enum { ISOLATED_CALLS = 5, MAX_BATCH_CALLS = 128, SHORT_BLOCK = 2 * QUEUE_PERIOD };

/* With fewer, a short call's own scatter outweighs the differences between processes. */
enum { LEAST_SHORT_CALLS_A_SIDE = 2 * TIMER_SLOTS };

/* An idle device answers within this; any longer and another stream was still at work. */
#define OTHER_STREAM_SECONDS 15e-6

/* Processes differ by several times this on a GPU, however short the call. */
#define GPU_ENOUGH_SECONDS 75e-9

/* Outliers can keep the standard error large. On a GPU so does the queue's period, which cancels in
 * the mean, and a short call is better served by the several brief visits of a sweep. */
#define HOST_PATIENCE_SECONDS 0.02
#define GPU_PATIENCE_SECONDS 0.0045

#define BATCH_SECONDS 1e-3
#define LONG_CALL_SECONDS 250e-6

/* Launch overhead is lost in a call this slow, so it gets one CPU time and no batch. */
#define SLOW_CALL_SECONDS 0.1

/* Both sides of a planted slowdown are delayed this much, so that only the length differs and
 * the delay cannot hide behind the host's queueing of the stop event. */
#define PLANTED_BASE_SECONDS 5e-6

static const uint8_t first_side_only[TIMER_SLOTS];

void sample_isolated(struct sampler *sampler, struct timed_call *call)
{
    const struct device *device = sampler->device;
    bool always_late = true;
    if (device->is_host)
        return;
    for (int i = 0; i < ISOLATED_CALLS; i++) {
        struct isolated_reading reading = queue_time_alone(sampler, call);
        double stream_done = device->now();
        if (!queue_finish(sampler))
            return;
        always_late &= device->now() - stream_done > OTHER_STREAM_SECONDS;
        series_add(sampler->arena, &call->result->cpu_times, reading.cpu_seconds);
        if (reading.device.seconds > SLOW_CALL_SECONDS)
            break;
    }
    if (always_late && call->result->cpu_times.count == ISOLATED_CALLS)
        call->result->warnings |= WARNING_OTHER_STREAM;
}

static bool is_throttled(const struct sampler *sampler, struct reading reading)
{
    return reading.clock_rate > 0 &&
           reading.clock_rate < sampler->settings->throttle_threshold *
                                    (double)sampler->device->gpu.figures.sm_default_clock_rate;
}

static void recover(struct sampler *sampler, size_t discarded)
{
    sampler->outcome->throttled_samples += (double)discarded;
    if (discarded)
        sampler->device->sleep(sampler->settings->throttle_pause);
}

static void keep(struct sampler *sampler, struct side_outcome *result, struct reading reading)
{
    series_add(sampler->arena, &result->times, reading.seconds);
    series_add(sampler->arena, &result->clocks, reading.clock_rate);
}

static void judge_throttling(struct sampler *sampler, struct side_outcome *result)
{
    if (!result->times.count)
        outcome_end(sampler->outcome, ROW_ERROR,
                    "the SM clock stayed below %g%% of its default; see --throttle-threshold",
                    100 * sampler->settings->throttle_threshold);
    else if (sampler->outcome->throttled_samples > (double)result->times.count)
        result->warnings |= WARNING_THROTTLED;
}

/* Work queued behind a call adds some tenths of a microsecond to it, by an amount that differs
 * between processes. That cancels in a pair, and is lost in a long call. */
static bool time_unpaired(struct sampler *sampler, struct timed_call *call, double expected_seconds,
                          size_t length, struct reading *readings)
{
    return expected_seconds > LONG_CALL_SECONDS
               ? queue_time(sampler, call, first_side_only, length, readings)
               : queue_time_singly(sampler, call, first_side_only, length, readings);
}

void sample_cold(struct sampler *sampler, struct timed_call *call)
{
    const struct stopping_rule *rule = &sampler->settings->stopping;
    const bool on_gpu = !sampler->device->is_host;
    struct stopping stopping = {.rule = rule,
                                .arena = sampler->arena,
                                .enough_seconds = on_gpu ? GPU_ENOUGH_SECONDS : 0,
                                .patience = on_gpu ? GPU_PATIENCE_SECONDS : HOST_PATIENCE_SECONDS};
    double start = sampler->device->now();
    double elapsed = 0;
    for (uint64_t wanted = 1; wanted && elapsed < rule->timeout;) {
        struct reading readings[TIMER_SLOTS] = {0};
        size_t length = wanted < TIMER_SLOTS ? wanted : TIMER_SLOTS;
        if (!time_unpaired(sampler, call, stopping.mean, length, readings))
            return;
        size_t discarded = 0;
        for (size_t i = 0; i < length; i++) {
            if (is_throttled(sampler, readings[i])) {
                discarded++;
                continue;
            }
            keep(sampler, call->result, readings[i]);
            stopping_add(&stopping, readings[i].seconds);
        }
        recover(sampler, discarded);
        elapsed = sampler->device->now() - start;
        wanted = stopping_wanted(&stopping, elapsed);
    }
    if (elapsed >= rule->timeout)
        call->result->warnings |= WARNING_TIMED_OUT;
    judge_throttling(sampler, call->result);
}

void sample_batch(struct sampler *sampler, struct timed_call *call)
{
    struct side_outcome *result = call->result;
    if (sampler->settings->no_batch || sampler->outcome->state != ROW_MEASURED ||
        result->times.values[0] > SLOW_CALL_SECONDS)
        return;
    size_t count = (size_t)fmin(2 + BATCH_SECONDS / result->times.values[0], MAX_BATCH_CALLS);
    double seconds = queue_time_back_to_back(sampler, call, count);
    if (isnan(seconds))
        return;
    result->batch_time = seconds / (double)count;
    result->batch_count = (double)count;
}

struct places {
    uint8_t *items;
    size_t count;
};

/* A random order, then its mirror image: each side takes every place in the queue once. One
 * throttled sample discards the block, which keeps that balance. */
static bool sample_block(struct sampler *sampler, struct timed_call calls[2], uint64_t key,
                         size_t length, struct places places[2])
{
    uint8_t order[2][TIMER_SLOTS] = {0};
    struct reading readings[2][TIMER_SLOTS] = {0};
    pairing_order(key, order[0], length);
    for (size_t i = 0; i < TIMER_SLOTS; i++)
        order[1][i] = !order[0][i];
    bool throttled = false;
    for (int half = 0; half < 2; half++) {
        if (!queue_time(sampler, calls, order[half], length, readings[half]))
            return false;
        for (size_t i = 0; i < length; i++)
            throttled |= is_throttled(sampler, readings[half][i]);
    }
    recover(sampler, throttled ? length : 0);
    for (int half = 0; half < 2 && !throttled; half++) {
        for (size_t i = 0; i < length; i++) {
            int side = order[half][i];
            keep(sampler, calls[side].result, readings[half][i]);
            *ARENA_APPEND(sampler->arena, places[side].items, places[side].count) = (uint8_t)i;
        }
    }
    return true;
}

static double median_reading(struct arena *arena, const struct reading *readings, size_t length)
{
    float times[TIMER_SLOTS];
    for (size_t i = 0; i < length; i++)
        times[i] = (float)readings[i].seconds;
    return timing_from_samples(arena, times, length).median;
}

static double median_of_batch(struct sampler *sampler, struct timed_call *call, size_t length)
{
    struct reading readings[TIMER_SLOTS] = {0};
    queue_time(sampler, call, first_side_only, length, readings);
    return median_reading(sampler->arena, readings, length);
}

static void plant_slowdown(struct sampler *sampler, struct timed_call calls[2], size_t length)
{
    calls[0].extra_seconds = PLANTED_BASE_SECONDS;
    double seconds = median_of_batch(sampler, &calls[0], length);
    calls[1].extra_seconds = PLANTED_BASE_SECONDS + sampler->settings->planted_slowdown * seconds;
}

void sample_pair(struct sampler *sampler, struct timed_call calls[2], uint64_t key, double seconds)
{
    double slower =
        fmax(median_of_batch(sampler, &calls[0], 1), median_of_batch(sampler, &calls[1], 1));
    bool is_long = slower > LONG_CALL_SECONDS;
    size_t length = is_long ? SHORT_BLOCK : TIMER_SLOTS;
    if (sampler->settings->planted_slowdown > 0)
        plant_slowdown(sampler, calls, length / 2);

    const struct stopping_rule *rule = &sampler->settings->stopping;
    uint64_t least = rule->min_samples;
    if (!is_long && least < LEAST_SHORT_CALLS_A_SIDE)
        least = LEAST_SHORT_CALLS_A_SIDE;
    struct places places[2] = {0};
    double start = sampler->device->now();
    for (uint64_t block = 0;; block++) {
        if (!sample_block(sampler, calls, random_bits(key, block), length, places))
            return;
        double elapsed = sampler->device->now() - start;
        size_t count = places[0].count;
        if (elapsed >= rule->timeout || count >= MAX_SAMPLES)
            break;
        /* Stops where a further block would end farther from the time asked for. */
        if (count >= least && elapsed * (1 + 0.5 / (double)(block + 1)) >= seconds)
            break;
    }
    for (int side = 0; side < 2; side++) {
        struct side_outcome *result = calls[side].result;
        judge_throttling(sampler, result);
        result->paired_time = pairing_estimate(sampler->arena, result->times.values,
                                               places[side].items, places[side].count);
    }
}

static void do_nothing(void *context)
{
    (void)context;
}

double sample_timer_floor(struct sampler *sampler, bool paired)
{
    struct side_outcome result = {0};
    struct timed_call call = {.run = do_nothing, .result = &result};
    if (paired)
        return median_of_batch(sampler, &call, SHORT_BLOCK);
    struct reading readings[SHORT_BLOCK] = {0};
    time_unpaired(sampler, &call, 0, SHORT_BLOCK, readings);
    return median_reading(sampler->arena, readings, SHORT_BLOCK);
}

#include "harness/worker/stopping.h"

#include "harness/protocol/visit.h"

#include <math.h>

/* A slow path of 1 call in 50 then shows twice in 96% of visits, which tells it from a stall. */
enum { SHORT_CALL_SAMPLES = 256 };

/* Processes differ by more than this share of the mean, so a smaller error buys nothing. Outliers
 * can keep it out of reach. */
#define ENOUGH_PRECISION 0.001
enum { LEAST_FOR_PRECISION = 10 };
#define ENOUGH_SECONDS 0.01

#define STABLE_NOISE_CHANGE 0.05
enum { FIRST_NOISE_LOOK = 64, FREQUENCY_SLOTS = 1 << 12 };

struct frequency {
    uint64_t nanoseconds, count;
    struct frequency *next;
};

static double noise(const struct stopping *stopping)
{
    return sqrt(stopping->squares / (double)(stopping->count - 1)) / stopping->mean;
}

static double weighted_log(uint64_t count)
{
    return count ? (double)count * log2((double)count) : 0;
}

static void track_entropy(struct stopping *stopping, double seconds)
{
    if (!stopping->frequencies)
        stopping->frequencies = ARENA_NEW(stopping->arena, struct frequency, FREQUENCY_SLOTS);
    uint64_t nanoseconds = (uint64_t)llround(seconds * 1e9);
    struct frequency *entry = &stopping->frequencies[nanoseconds % FREQUENCY_SLOTS];
    for (; entry->count && entry->nanoseconds != nanoseconds; entry = entry->next)
        if (!entry->next)
            entry->next = ARENA_NEW(stopping->arena, struct frequency, 1);
    entry->nanoseconds = nanoseconds;
    entry->count++;
    stopping->weighted_logs += weighted_log(entry->count) - weighted_log(entry->count - 1);
    double count = (double)stopping->count;
    stopping->entropies[stopping->count % ENTROPY_WINDOW] =
        log2(count) - stopping->weighted_logs / count;
}

void stopping_add(struct stopping *stopping, double seconds)
{
    uint64_t count = ++stopping->count;
    double step = seconds - stopping->mean;
    stopping->fastest = count == 1 ? seconds : fmin(stopping->fastest, seconds);
    stopping->mean += step / (double)count;
    stopping->squares += step * (seconds - stopping->mean);
    if (count >= FIRST_NOISE_LOOK && !(count & (count - 1))) {
        double change = fabs(noise(stopping) - stopping->earlier_noise);
        stopping->noise_is_stable |= change <= STABLE_NOISE_CHANGE * noise(stopping);
        stopping->earlier_noise = noise(stopping);
    }
    if (stopping->rule->criterion == STOP_ENTROPY)
        track_entropy(stopping, seconds);
}

/* Whether a line through the latest entropies is flat and fits them. */
static bool entropy_levelled(const struct stopping *stopping)
{
    uint64_t size = stopping->count < ENTROPY_WINDOW ? stopping->count : ENTROPY_WINDOW;
    const uint64_t first = stopping->count - size + 1;
    double mean = 0;
    for (uint64_t i = 0; i < size; i++)
        mean += stopping->entropies[(first + i) % ENTROPY_WINDOW] / (double)size;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (uint64_t i = 0; i < size; i++) {
        double x = (double)i - (double)(size - 1) / 2;
        double y = stopping->entropies[(first + i) % ENTROPY_WINDOW] - mean;
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    double r2 = yy > 1e-20 ? xy * xy / (xx * yy) : 1;
    return atan(xy / xx) * 180 / M_PI <= stopping->rule->max_angle && r2 >= stopping->rule->min_r2;
}

bool stopping_is_done(const struct stopping *stopping)
{
    const struct sampling *rule = stopping->rule;
    const struct request *request = stopping->request;
    const uint64_t count = stopping->count;
    const double total = stopping->mean * (double)count;
    const bool is_short = stopping->fastest <= SHORT_CALL_SECONDS;
    if (request->samples)
        return count >= request->samples ||
               (!is_short && count >= request->least_samples && total >= request->seconds);
    if (count < sampling_min_samples(rule) || count >= MAX_SAMPLES)
        return count >= MAX_SAMPLES;

    switch (rule->criterion) {
    case STOP_STDREL:
        return total >= rule->min_time &&
               (noise(stopping) <= rule->max_noise || stopping->noise_is_stable);
    case STOP_ENTROPY:
        return entropy_levelled(stopping);
    case STOP_SAMPLE_COUNT:
        return count >= rule->target_samples;
    case STOP_PRECISION:
        break;
    }
    if (is_short)
        return count >= SHORT_CALL_SAMPLES;
    return total >= ENOUGH_SECONDS || (count >= LEAST_FOR_PRECISION &&
                                       noise(stopping) / sqrt((double)count) <= ENOUGH_PRECISION);
}

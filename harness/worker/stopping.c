#include "harness/worker/stopping.h"

#include <math.h>

/* Two runs differ by more than this share of the mean however many samples each takes, so a
 * smaller standard error buys nothing. */
#define ENOUGH_PRECISION 0.001

#define QUEUE_SECONDS 0.01

#define SETTLED_NOISE_CHANGE 0.05
enum { FIRST_NOISE_LOOK = 64, FREQUENCY_SLOTS = 1 << 16 };

const struct stopping_rule default_stopping_rule = {
    .criterion = STOP_PRECISION,
    .min_samples = 10,
    .timeout = 15,
    .min_time = 0.5,
    .max_noise = 0.005,
    .max_angle = 0.048,
    .min_r2 = 0.36,
    .target_samples = 100,
};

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
    stopping->mean += step / (double)count;
    stopping->squares += step * (seconds - stopping->mean);
    if (count >= FIRST_NOISE_LOOK && !(count & (count - 1))) {
        double change = fabs(noise(stopping) - stopping->earlier_noise);
        stopping->noise_settled |= change <= SETTLED_NOISE_CHANGE * noise(stopping);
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

static bool satisfied(const struct stopping *stopping, double elapsed)
{
    const struct stopping_rule *rule = stopping->rule;
    switch (rule->criterion) {
    case STOP_STDREL:
        return stopping->mean * (double)stopping->count >= rule->min_time &&
               (noise(stopping) <= rule->max_noise || stopping->noise_settled);
    case STOP_ENTROPY:
        return entropy_levelled(stopping);
    case STOP_SAMPLE_COUNT:
        return stopping->count >= rule->target_samples;
    case STOP_PRECISION:
        break;
    }
    return elapsed >= stopping->patience ||
           noise(stopping) / sqrt((double)stopping->count) <=
               fmax(ENOUGH_PRECISION, stopping->enough_seconds / stopping->mean);
}

uint64_t stopping_wanted(const struct stopping *stopping, double elapsed)
{
    const struct stopping_rule *rule = stopping->rule;
    uint64_t count = stopping->count;
    if (!count)
        return 1;
    if (elapsed >= rule->timeout || count >= MAX_SAMPLES)
        return 0;
    uint64_t wanted = count;
    if (count < rule->min_samples)
        wanted = rule->min_samples - count;
    else if (satisfied(stopping, elapsed))
        return 0;
    else if (rule->criterion == STOP_SAMPLE_COUNT)
        wanted = rule->target_samples - count;
    else if (rule->criterion == STOP_PRECISION)
        wanted = (uint64_t)ceil((double)count * fmin(1, stopping->patience / elapsed - 1));
    /* What is queued cannot be called back, so slow calls are queued a few at a time. */
    return (uint64_t)fmin((double)wanted, 1 + QUEUE_SECONDS / fmax(stopping->mean, 1e-9));
}

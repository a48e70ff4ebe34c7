#include "results/statistics/summary.h"

#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_SAMPLES_FOR_NOISE = 5 };

const struct timing unknown_timing = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, 0, NULL};

static double quantile(const float *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    double above = sorted[below + 1 < count ? below + 1 : below];
    return sorted[below] + (place - (double)below) * (above - sorted[below]);
}

struct timing timing_from_samples(struct arena *arena, const float *samples, size_t count)
{
    if (!count)
        return unknown_timing;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += samples[i];
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);

    struct arena scratch = {0};
    float *sorted = arena_copy(&scratch, samples, count, sizeof *samples);
    qsort(sorted, count, sizeof *sorted, order_floats);
    struct timing timing = {
        .mean = mean,
        .noise = count < FEWEST_SAMPLES_FOR_NOISE ? INFINITY
                                                  : sqrt(squares / (double)(count - 1)) / mean,
        .min = sorted[0],
        .q1 = quantile(sorted, count, 0.25),
        .median = quantile(sorted, count, 0.5),
        .q3 = quantile(sorted, count, 0.75),
        .max = sorted[count - 1],
        .count = count,
        .samples = arena_copy(arena, samples, count, sizeof *samples),
    };
    arena_free(&scratch);
    return timing;
}

#include "results/statistics/reduction.h"

#include "results/support/arena.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct fences {
    double low, high;
};

/* Tukey's far fences. A coarse timer may put both quartiles on one step, while the time shows in
 * how many samples fall on its neighbours, so those are always within. */
static struct fences far_fences(const float *samples, size_t count, double timer_step)
{
    float few[256];
    struct arena many = {0};
    float *sorted = count * sizeof *samples <= sizeof few
                        ? memcpy(few, samples, count * sizeof *samples)
                        : arena_copy(&many, samples, count, sizeof *samples);
    qsort(sorted, count, sizeof *sorted, order_floats);
    double q1 = sorted[count / 4];
    double q3 = sorted[count - 1 - count / 4];
    arena_free(&many);
    double reach = 3 * (q3 - q1) + 2 * fmax(timer_step, 0);
    return (struct fences){q1 - reach, q3 + reach};
}

struct reduction reduce_samples(const float *samples, size_t count, double timer_step)
{
    if (!count)
        return (struct reduction){NAN, NAN, NAN};
    struct fences fences = far_fences(samples, count, timer_step);
    double total = 0;
    double kept = 0;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double sample = samples[i];
        total += sample;
        if (sample >= fences.low && sample <= fences.high) {
            kept++;
            sum += sample;
            squares += sample * sample;
        }
    }
    double variance = fmax(squares - sum * sum / kept, 0) / fmax(kept - 1, 1);
    return (struct reduction){total / (double)count, sum / kept, sqrt(variance / kept)};
}

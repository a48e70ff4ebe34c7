#include "results/statistics/reduction.h"

#include "results/support/arena.h"
#include "results/support/order.h"

#include <math.h>
#include <stdlib.h>

struct sums {
    double count, sum, squares;
};

static struct sums add(struct sums sums, double sample)
{
    return (struct sums){sums.count + 1, sums.sum + sample, sums.squares + sample * sample};
}

static double standard_error(struct sums sums)
{
    double squares = fmax(sums.squares - sums.sum * sums.sum / sums.count, 0);
    return sqrt(squares / fmax(sums.count - 1, 1) / sums.count);
}

struct reduction reduce_samples(const float *samples, size_t count, double timer_step)
{
    if (!count)
        return (struct reduction){NAN, NAN, NAN, NAN};
    struct arena arena = {0};
    float *sorted = arena_copy(&arena, samples, count, sizeof *samples);
    qsort(sorted, count, sizeof *sorted, order_floats);
    const double q1 = sorted[count / 4];
    const double q3 = sorted[count - 1 - count / 4];
    arena_free(&arena);
    /* These are Tukey's far fences. A coarse timer may put both quartiles on one step, while the
     * time shows in how many samples fall on its neighbours, so those are always within. */
    const double reach = 3 * (q3 - q1) + 2 * fmax(timer_step, 0);
    struct sums all = {0};
    struct sums kept = {0};
    for (size_t i = 0; i < count; i++) {
        all = add(all, samples[i]);
        if (samples[i] >= q1 - reach && samples[i] <= q3 + reach)
            kept = add(kept, samples[i]);
    }
    return (struct reduction){all.sum / all.count, kept.sum / kept.count, standard_error(kept),
                              standard_error(all)};
}

#include "harness/worker/pairing.h"

#include "harness/worker/device/elements.h"
#include "results/support/order.h"

#include <stdlib.h>

/* A quarter of the samples is dropped at each end. */
enum { TRIM_DIVISOR = 4 };

void pairing_order(uint64_t key, uint8_t *order, size_t length)
{
    size_t periods = length / QUEUE_PERIOD;
    for (size_t place = 0; place < QUEUE_PERIOD; place += 2) {
        size_t ones_left = periods / 2;
        for (size_t period = 0; period < periods; period++) {
            size_t position = period * QUEUE_PERIOD + place;
            bool one_first = random_bits(key, position) % (periods - period) < ones_left;
            ones_left -= one_first;
            order[position] = one_first;
            order[position + 1] = !one_first;
        }
    }
}

static double trimmed_mean(float *times, size_t count)
{
    size_t trim = (count + 1) / TRIM_DIVISOR;
    double sum = 0;
    qsort(times, count, sizeof *times, order_floats);
    for (size_t i = trim; i < count - trim; i++)
        sum += times[i];
    return sum / (double)(count - 2 * trim);
}

double pairing_estimate(struct arena *arena, const float *times, const uint8_t *places,
                        size_t count)
{
    float *alike = ARENA_NEW(arena, float, count);
    double sum = 0;
    int places_used = 0;
    for (int place = 0; place < QUEUE_PERIOD; place++) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++)
            if (places[i] % QUEUE_PERIOD == place)
                alike[found++] = times[i];
        if (found) {
            sum += trimmed_mean(alike, found);
            places_used++;
        }
    }
    return places_used ? sum / places_used : NAN;
}

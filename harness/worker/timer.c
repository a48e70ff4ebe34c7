#include "harness/worker/timer.h"

#include "results/support/order.h"

#include <stdlib.h>

enum { FLOOR_SAMPLES = 9, STEP_SAMPLES = 24 };

/* The delays that find the timer's step differ by this, and cover the coarsest known: 1.024 us. */
#define STEP_SEARCH_SECONDS 70e-9
#define ROUNDING_SECONDS 0.5e-9

static void do_nothing(void *context)
{
    (void)context;
}

void timer_measure(const struct sampler *user)
{
    struct device *device = user->device;
    struct sampler sampler = *user;
    sampler.call = (struct timed_call){.run = do_nothing};
    sampler.holding = device->hold_stream && !user->sampling->no_hold;
    double readings[FLOOR_SAMPLES + STEP_SAMPLES];
    for (int i = 0; i < FLOOR_SAMPLES + STEP_SAMPLES; i++) {
        sampler.padding = (i + 1 - FLOOR_SAMPLES) * STEP_SEARCH_SECONDS;
        if (!sample_take(&sampler))
            return;
        readings[i] = sampler.latest.timer.seconds;
    }
    qsort(readings, FLOOR_SAMPLES, sizeof *readings, order_doubles);
    device->timer_floor = readings[FLOOR_SAMPLES / 2];
    qsort(readings, COUNT_OF(readings), sizeof *readings, order_doubles);
    device->timer_step = fmax(readings[COUNT_OF(readings) - 1], ROUNDING_SECONDS);
    for (size_t i = 1; i < COUNT_OF(readings); i++)
        if (readings[i] - readings[i - 1] > ROUNDING_SECONDS)
            device->timer_step = fmin(device->timer_step, readings[i] - readings[i - 1]);
}

#include "harness/worker/quiet_bus.h"

#include <math.h>

enum { CALIBRATING_PROBES = 4 };
#define QUIET_FACTOR 1.05
/* The driver wipes about 500 GB a second, so this covers all the memory of the largest GPUs. */
#define LONGEST_WAIT_SECONDS 0.6

/* The first read is not timed: it evicts dirty lines, and lets the host queue the rest. */
static double probe(const struct device *device)
{
    device->flush_cache(CACHE_CLEAN);
    device->start_timer();
    device->flush_cache(CACHE_CLEAN);
    device->flush_cache(CACHE_CLEAN);
    device->stop_timer();
    device->wait_for_stream();
    return device->read_timer().seconds;
}

void quiet_bus_calibrate(struct device *device)
{
    device->quiet_probe = INFINITY;
    for (int i = 0; i < CALIBRATING_PROBES; i++)
        device->quiet_probe = fmin(device->quiet_probe, probe(device));
}

void quiet_bus_wait(struct device *device)
{
    const double start = device->now();
    double seconds = probe(device);
    while (seconds > QUIET_FACTOR * device->quiet_probe + device->timer_step) {
        /* What lasts this long is the GPU's new state, which later rows need not wait out. */
        if (device->now() - start > LONGEST_WAIT_SECONDS) {
            device->quiet_probe = seconds;
            return;
        }
        seconds = probe(device);
    }
    /* A probe that a device error cut short reads 0. */
    if (seconds > 0)
        device->quiet_probe = fmin(device->quiet_probe, seconds);
}

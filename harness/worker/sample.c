#include "harness/worker/sample.h"

#include "harness/worker/heartbeat.h"

/* A hold gives way after this long, so that a call which waits for the stream cannot deadlock. */
#define CALL_HOLD_SECONDS 0.02
#define BATCH_HOLD_SECONDS 0.25

/* A short call's time swings with its place in the queue, which counts launches. */
enum { QUEUE_PERIOD = 4 };

/* Only the row's own stream has been waited for, since a benchmark may keep other work running. */
static bool finish(struct sampler *sampler)
{
    const char *fault = sampler->device->fault();
    if (fault)
        visit_end(sampler->visit, ROW_ERROR, "device error: %s", fault);
    heartbeat();
    return sampler->visit->state == ROW_MEASURED;
}

void sample_start(struct sampler *sampler)
{
    const struct device *device = sampler->device;
    if (sampler->starts++)
        return;
    /* Without this launch, samples of four launches would never change their place. */
    if (sampler->holding && ++sampler->held_samples % QUEUE_PERIOD == 0)
        device->delay(0);
    device->flush_cache(sampler->sampling->cache);
    if (!sampler->holding || !sampler->skips_cpu_time)
        device->wait_for_stream();
    sampler->started = device->now();
    if (sampler->holding)
        device->hold_stream(CALL_HOLD_SECONDS);
    device->start_timer();
}

void sample_stop(struct sampler *sampler)
{
    const struct device *device = sampler->device;
    if (!sampler->starts || sampler->stops++)
        return;
    if (sampler->padding > 0)
        device->delay(sampler->padding);
    device->stop_timer();
    if (sampler->holding)
        sampler->latest.gave_way = !device->release_stream();
    else
        device->wait_for_stream();
    sampler->latest.cpu_seconds = device->now() - sampler->started;
}

bool sample_take(struct sampler *sampler)
{
    const struct timed_call *call = &sampler->call;
    sampler->starts = sampler->stops = 0;
    sampler->latest = (struct sample){0};
    sampler->calls++;
    if (call->before)
        call->before(call->context);
    if (!call->own_timer)
        sample_start(sampler);
    call->run(call->context);
    if (call->own_timer && (sampler->starts != 1 || sampler->stops != 1))
        visit_end(sampler->visit, ROW_ERROR, "a call must start its timer once, and stop it once");
    sample_stop(sampler);
    if (call->own_timer)
        sampler->device->wait_for_stream();
    if (!finish(sampler))
        return false;
    sampler->latest.timer = sampler->device->read_timer();
    if (call->after)
        call->after(call->context);
    return sampler->visit->state == ROW_MEASURED;
}

bool sample_for_profiler(struct sampler *sampler)
{
    void (*const mark)(bool) = sampler->device->mark_for_profiler;
    if (mark)
        mark(true);
    const bool taken = sample_take(sampler);
    if (mark)
        mark(false);
    return taken;
}

double sample_back_to_back(struct sampler *sampler, size_t count)
{
    const struct device *device = sampler->device;
    if (sampler->holding)
        device->hold_stream(BATCH_HOLD_SECONDS);
    device->start_timer();
    for (size_t i = 0; i < count && sampler->visit->state == ROW_MEASURED; i++)
        sampler->call.run(sampler->call.context);
    device->stop_timer();
    const bool as_asked = !sampler->holding || device->release_stream();
    device->wait_for_stream();
    return finish(sampler) && as_asked ? device->read_timer().seconds : NAN;
}

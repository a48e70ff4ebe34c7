#include "harness/worker/queue.h"

#include "harness/worker/pairing.h"

/* A call that synchronises undeclared costs the short timeout twice. */
#define CALL_GATE_SECONDS 0.02
#define BATCH_GATE_SECONDS 0.25

static bool can_gate(const struct sampler *sampler, const struct timed_call *call)
{
    return sampler->device->close_gate && !sampler->settings->no_gate &&
           !call->result->synchronizes;
}

static void prepare(const struct sampler *sampler, const struct timed_call *call)
{
    if (call->restore)
        call->restore(call->context);
    sampler->device->flush_cache(sampler->settings->cache);
}

static void time_call(const struct device *device, const struct timed_call *call, int slot)
{
    device->start_timer(slot);
    call->run(call->context);
    if (call->extra_seconds > 0)
        device->delay(call->extra_seconds);
    device->stop_timer(slot);
}

/* False if the gate gave way before the work was all queued. */
static bool release(const struct device *device)
{
    device->open_gate();
    device->wait_for_stream();
    return !device->gate_gave_way();
}

bool queue_finish(struct sampler *sampler)
{
    const char *fault = sampler->device->wait();
    if (fault)
        outcome_end(sampler->outcome, ROW_ERROR, "device error: %s", fault);
    return sampler->outcome->state == ROW_MEASURED;
}

struct isolated_reading queue_time_alone(struct sampler *sampler, struct timed_call *call)
{
    const struct device *device = sampler->device;
    for (int attempt = 0;; attempt++) {
        /* One timeout may be the host's hiccup; two are the call waiting for the stream. */
        call->result->synchronizes |= attempt == 2;
        bool gated = can_gate(sampler, call);
        prepare(sampler, call);
        device->wait_for_stream();
        double start = device->now();
        if (gated)
            device->close_gate(CALL_GATE_SECONDS);
        time_call(device, call, 0);
        if (!gated)
            device->wait_for_stream();
        else if (!release(device))
            continue;
        double cpu_seconds = device->now() - start;
        return (struct isolated_reading){device->read_timer(0), cpu_seconds};
    }
}

static bool time_behind_gate(struct sampler *sampler, struct timed_call *calls,
                             const uint8_t *order, size_t length, struct reading *readings)
{
    const struct device *device = sampler->device;
    device->close_gate(BATCH_GATE_SECONDS);
    for (size_t i = 0; i < length; i++) {
        prepare(sampler, &calls[order[i]]);
        time_call(device, &calls[order[i]], (int)i);
    }
    if (!release(device))
        return false;
    for (size_t i = 0; i < length; i++)
        readings[i] = device->read_timer((int)i);
    return true;
}

/* The queue's period counts launches: samples of four launches would never change their place. */
static void move_on_in_period(struct sampler *sampler)
{
    if (++sampler->single_samples % QUEUE_PERIOD == 0)
        sampler->device->delay(0);
}

bool queue_time_singly(struct sampler *sampler, struct timed_call *calls, const uint8_t *order,
                       size_t length, struct reading *readings)
{
    for (size_t i = 0; i < length && sampler->outcome->state == ROW_MEASURED; i++) {
        struct timed_call *call = &calls[order[i]];
        if (can_gate(sampler, call))
            move_on_in_period(sampler);
        readings[i] = queue_time_alone(sampler, call).device;
    }
    return queue_finish(sampler);
}

bool queue_time(struct sampler *sampler, struct timed_call *calls, const uint8_t *order,
                size_t length, struct reading *readings)
{
    for (size_t i = 0; i < length; i++)
        sampler->one_at_a_time |= !can_gate(sampler, &calls[order[i]]);
    if (!sampler->one_at_a_time)
        sampler->one_at_a_time = !time_behind_gate(sampler, calls, order, length, readings);
    return sampler->one_at_a_time ? queue_time_singly(sampler, calls, order, length, readings)
                                  : queue_finish(sampler);
}

double queue_time_back_to_back(struct sampler *sampler, struct timed_call *call, size_t count)
{
    const struct device *device = sampler->device;
    if (!can_gate(sampler, call) || sampler->one_at_a_time || call->restore)
        return NAN;
    device->close_gate(BATCH_GATE_SECONDS);
    device->start_timer(0);
    for (size_t i = 0; i < count; i++)
        call->run(call->context);
    device->stop_timer(0);
    bool held = release(device);
    return queue_finish(sampler) && held ? device->read_timer(0).seconds : NAN;
}

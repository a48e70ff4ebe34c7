#include "harness/worker/pulse.h"

#include "harness/protocol/channel.h"
#include "harness/protocol/clock.h"

#include <unistd.h>

#define PULSE_SECONDS 0.1

static pid_t worker;
static double last_pulse;

void pulse_begin(void)
{
    worker = getpid();
}

void pulse(void)
{
    if (!worker)
        return;
    if (getpid() != worker)
        _exit(0);
    double now = monotonic_seconds();
    if (now - last_pulse > PULSE_SECONDS) {
        last_pulse = now;
        channel_send(WORKER_CHANNEL, MESSAGE_PULSE, (struct message){0});
    }
}

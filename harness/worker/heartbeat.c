#include "harness/worker/heartbeat.h"

#include "harness/protocol/channel.h"
#include "harness/protocol/clock.h"

#include <unistd.h>

#define HEARTBEAT_SECONDS 0.1

static pid_t worker;
static double last_heartbeat;

void heartbeat_begin(void)
{
    worker = getpid();
}

void heartbeat(void)
{
    if (!worker)
        return;
    if (getpid() != worker)
        _exit(0);
    double now = monotonic_seconds();
    if (now - last_heartbeat > HEARTBEAT_SECONDS) {
        last_heartbeat = now;
        channel_send(WORKER_CHANNEL, MESSAGE_HEARTBEAT, (struct message){0});
    }
}

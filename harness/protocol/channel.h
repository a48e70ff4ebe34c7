/* Messages between the driver and a worker. */
#ifndef HARNESS_PROTOCOL_CHANNEL_H
#define HARNESS_PROTOCOL_CHANNEL_H

#include "harness/protocol/wire.h"

/* The descriptor that a worker starts with. */
enum { WORKER_CHANNEL = 3 };

/* A suite loads this library to become a worker, and finds the CUDA backend's path in this
 * variable. */
#define WORKER_LIBRARY "warpmark-worker.so"
#define BACKEND_VARIABLE "WARPMARK_SUITE_BACKEND"

enum message_kind {
    MESSAGE_DATA,
    MESSAGE_REFUSAL,   /* its bytes are the reason */
    MESSAGE_HEARTBEAT, /* the worker is still at work */
    MESSAGE_TURN,      /* a struct turn: a worker pauses with it, and the driver lets it go on */
    MESSAGE_NONE,      /* the other end is gone, or sent nonsense */
};

struct turn {
    int core;  /* on which the turn that has just ended ran, or -1 */
    bool last; /* the worker has all its samples */
};

bool channel_send(int channel, enum message_kind kind, struct message message);

/* The bytes have a NUL after them. */
enum message_kind channel_receive(int channel, struct arena *arena, struct message *message);

#endif

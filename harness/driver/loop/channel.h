/* Messages between the program and its worker. Both ends are the same executable. */
#ifndef HARNESS_DRIVER_LOOP_CHANNEL_H
#define HARNESS_DRIVER_LOOP_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

enum { WORKER_CHANNEL = 3 };

/* Comes before each reply. A refusal's bytes are its reason. */
struct reply_header {
    size_t bytes;
    size_t refused;
};

/* Both are false once the other end is gone. */
bool channel_send(int channel, const void *data, size_t bytes);
bool channel_receive(int channel, void *data, size_t bytes);

#endif

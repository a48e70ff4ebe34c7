#ifndef HARNESS_DRIVER_LOOP_SERVE_H
#define HARNESS_DRIVER_LOOP_SERVE_H

#include "results/support/arena.h"

/* The worker process: answers jobs until the channel closes. */
void serve_jobs(struct arena *arena, int channel);

#endif

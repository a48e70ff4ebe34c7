#ifndef HARNESS_WORKER_SERVE_H
#define HARNESS_WORKER_SERVE_H

#include "results/support/arena.h"

/* The worker process: answers jobs until the channel closes. */
void serve_jobs(struct arena *arena, int channel);

#endif

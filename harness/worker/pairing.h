/* The order in which two sides are sampled, and what one process makes of the samples. */
#ifndef HARNESS_WORKER_PAIRING_H
#define HARNESS_WORKER_PAIRING_H

#include "results/support/arena.h"

#include <stdint.h>

/* A sample's time depends on its place in the queue, with this period. */
enum { QUEUE_PERIOD = 4 };

/* Writes `length` sides (0 or 1), a multiple of 2 * QUEUE_PERIOD. Neighbours pair up in random
 * order, and each side takes each place in the period equally often. */
void pairing_order(uint64_t key, uint8_t *order, size_t length);

/* One side's time, from its samples and their places in the queue: the average over the period
 * of trimmed means, so that neither the place nor an outlier counts for much. */
double pairing_estimate(struct arena *arena, const float *times, const uint8_t *places,
                        size_t count);

#endif

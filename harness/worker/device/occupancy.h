#ifndef HARNESS_WORKER_DEVICE_OCCUPANCY_H
#define HARNESS_WORKER_DEVICE_OCCUPANCY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The share of an SM's threads that a launch can fill on the current GPU; 0 where unknown. */
double cuda_occupancy(unsigned threads, unsigned registers, size_t shared_bytes,
                      const char **limited_by);

#ifdef __cplusplus
}
#endif

#endif

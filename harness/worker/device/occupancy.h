#ifndef HARNESS_WORKER_DEVICE_OCCUPANCY_H
#define HARNESS_WORKER_DEVICE_OCCUPANCY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct launch_facts {
    unsigned threads, registers;
    size_t shared_bytes;
    int carve_out;               /* the percentage of shared memory that was asked for, or -1 */
    unsigned blocks_in_clusters; /* that fit on the whole GPU at once; 0 without clusters */
    int cache_config;            /* a CUfunc_cache, which is an older way to ask for a carve-out */
};

/* The share of an SM's threads that a kernel can keep resident on the current GPU; 0 if unknown. */
double cuda_occupancy(const struct launch_facts *launch, const char **limited_by);

#ifdef __cplusplus
}
#endif

#endif

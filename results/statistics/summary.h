/* The plain statistics of a set of samples. */
#ifndef RESULTS_STATISTICS_SUMMARY_H
#define RESULTS_STATISTICS_SUMMARY_H

#include "results/support/arena.h"

#include <stdint.h>

struct timing {
    double mean;
    double noise; /* standard deviation over mean; infinite below five samples */
    double min, q1, median, q3, max;
    uint64_t count;
    const float *samples; /* `count` of them, or NULL */
};

/* Every number is NAN. */
extern const struct timing unknown_timing;

/* With a copy of the samples. No samples give unknown numbers. */
struct timing timing_from_samples(struct arena *arena, const float *samples, size_t count);

#endif

/* All that a policy keeps of a visit's samples. */
#ifndef RESULTS_STATISTICS_REDUCTION_H
#define RESULTS_STATISTICS_REDUCTION_H

#include <stddef.h>

struct reduction {
    double mean;
    double typical; /* the mean without far outliers */
    /* The standard errors of `typical` and of `mean` within their process; 0 for one sample. */
    double error, mean_error;
};

/* The timer's step may be 0. No samples give NANs. */
struct reduction reduce_samples(const float *samples, size_t count, double timer_step);

#endif

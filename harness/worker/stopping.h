/* When a visit has enough samples. Pure: it sees only the samples. */
#ifndef HARNESS_WORKER_STOPPING_H
#define HARNESS_WORKER_STOPPING_H

#include "harness/protocol/request.h"
#include "harness/protocol/sampling.h"

enum { ENTROPY_WINDOW = 299 };

/* Starts with the first three fields set. */
struct stopping {
    const struct sampling *rule;
    const struct request *request; /* its samples, if it names any, replace the criterion */
    struct arena *arena;

    uint64_t count;
    double mean, squares, fastest;
    double earlier_noise; /* at half the count, or as near as doubling allows */
    bool noise_is_stable;
    struct frequency *frequencies;
    double weighted_logs;
    double entropies[ENTROPY_WINDOW];
};

void stopping_add(struct stopping *stopping, double seconds);
bool stopping_is_done(const struct stopping *stopping);

#endif

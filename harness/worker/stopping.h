/* When a row has enough samples. Pure: it sees only the samples and the time spent. */
#ifndef HARNESS_WORKER_STOPPING_H
#define HARNESS_WORKER_STOPPING_H

#include "results/support/arena.h"

#include <stdint.h>

enum criterion { STOP_PRECISION, STOP_STDREL, STOP_ENTROPY, STOP_SAMPLE_COUNT };
enum { MAX_SAMPLES = 1 << 20, ENTROPY_WINDOW = 299 };

struct stopping_rule {
    enum criterion criterion;
    uint64_t min_samples;
    double timeout;
    double min_time, max_noise; /* stdrel */
    double max_angle, min_r2;   /* entropy */
    uint64_t target_samples;    /* sample-count */
};

extern const struct stopping_rule default_stopping_rule;

/* Starts with the fields up to `patience` set. */
struct stopping {
    const struct stopping_rule *rule;
    struct arena *arena;
    /* For STOP_PRECISION: a standard error that suits any mean, and how long to try for it. */
    double enough_seconds, patience;
    uint64_t count;
    double mean, squares;
    double earlier_noise; /* at half the count, or as near as doubling allows */
    bool noise_settled;
    struct frequency *frequencies;
    double weighted_logs;
    double entropies[ENTROPY_WINDOW];
};

void stopping_add(struct stopping *stopping, double seconds);

/* How many more samples are worth queueing at once; 0 to stop. */
uint64_t stopping_wanted(const struct stopping *stopping, double elapsed);

#endif

/* What a command wants measured next. A policy is pure: it starts no process and reads no clock,
 * and knows only the visits that it is given. So recorded or simulated ones can test it. */
#ifndef HARNESS_DRIVER_POLICY_POLICY_H
#define HARNESS_DRIVER_POLICY_POLICY_H

#include "harness/protocol/visit.h"

enum { REF, CMP };

/* One visit to make. */
struct order {
    size_t row;
    int side;
    unsigned process; /* a side's worker is replaced whenever this changes */
    bool alone;       /* the other side's worker must have ended */
    bool thorough;    /* also tries the probes, and takes CPU and batch times */
    bool traced;      /* also takes device times */
    /* A short call gets this many samples. A longer one gets as many as take `seconds`, within
     * `least_samples` and this. With no samples given, the stopping criterion decides. */
    unsigned samples, least_samples;
    double seconds;
    unsigned traced_samples; /* in place of `samples`, for device times; 0 for a few */
};

/* The first member of each policy's own struct. */
struct policy {
    /* The visits to make before it is asked again, in their order; none when it is done. The
     * array is the policy's, and holds until the next call. */
    size_t (*next)(struct policy *policy, const struct order **orders);
    /* Follows each visit. A deadline may end the loop after any of them. */
    void (*take)(struct policy *policy, const struct order *order, const struct visit *visit);
};

#endif

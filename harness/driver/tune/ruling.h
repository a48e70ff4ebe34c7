/* Whether a paired comparison confirms a setting. Pure. */
#ifndef HARNESS_DRIVER_TUNE_RULING_H
#define HARNESS_DRIVER_TUNE_RULING_H

#include "harness/driver/policy/evidence.h"

enum ruling_kind {
    RULING_KEPT, /* there was nothing to confirm */
    RULING_CHANGED,
    RULING_UNCONFIRMED,
    RULING_REFUSED
};

struct ruling {
    enum ruling_kind kind;
    double diff;    /* the geometric mean of new over old times, less 1 */
    size_t culprit; /* for RULING_REFUSED, the row that lost */
};

/* A setting must make some row FAST, gain over all rows together, and show each to be neither SLOW
 * nor possibly 3% slower. */
struct ruling rule_on_rows(const struct ab_answer *answers, size_t count);

#endif

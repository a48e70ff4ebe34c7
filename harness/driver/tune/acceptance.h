/* Whether a paired comparison confirms a setting. */
#ifndef HARNESS_DRIVER_TUNE_ACCEPTANCE_H
#define HARNESS_DRIVER_TUNE_ACCEPTANCE_H

#include "harness/driver/policy/evidence.h"

enum acceptance_kind {
    ACCEPTANCE_KEPT, /* there was nothing to confirm */
    ACCEPTANCE_CHANGED,
    ACCEPTANCE_UNCONFIRMED,
    ACCEPTANCE_REFUSED
};

struct acceptance {
    enum acceptance_kind kind;
    double diff;    /* the geometric mean of new over old times, less 1 */
    size_t culprit; /* for ACCEPTANCE_REFUSED, the row that lost */
};

/* A setting must make some row FAST, gain over all rows together, and show each to be neither SLOW
 * nor possibly 3% slower. */
struct acceptance accept_setting(const struct ab_answer *answers, size_t count);

#endif

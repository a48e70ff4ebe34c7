#include "harness/driver/tune/ruling.h"

#include <math.h>

/* A row that looks slower by more than this gets no benefit of the doubt. */
#define DOUBTFUL_LOSS 0.02

static bool loses(const struct paired_estimate *estimate)
{
    return estimate->trend == TREND_SLOW ||
           (estimate->trend == TREND_UNDECIDED && paired_change(*estimate) > DOUBTFUL_LOSS);
}

struct ruling rule_on_rows(const struct paired_estimate *estimates, size_t count)
{
    struct ruling ruling = {.kind = RULING_UNCONFIRMED};
    double logs = 0;
    bool any_fast = false;
    for (size_t row = count; row-- > 0;) {
        logs += log1p(paired_change(estimates[row]));
        any_fast |= estimates[row].trend == TREND_FAST;
        if (loses(&estimates[row]))
            ruling = (struct ruling){.kind = RULING_REFUSED, .culprit = row};
    }
    ruling.diff = expm1(logs / (double)count);
    if (ruling.kind != RULING_REFUSED && any_fast && ruling.diff < 0)
        ruling.kind = RULING_CHANGED;
    return ruling;
}

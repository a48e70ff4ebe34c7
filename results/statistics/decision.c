#include "results/statistics/decision.h"

#include <math.h>

enum decision decide(struct estimate estimate, double budget, double tolerance)
{
    if (estimate.low > budget + ROUNDING_SLACK)
        return DECISION_OVER;
    return estimate.high <= budget + tolerance + ROUNDING_SLACK ? DECISION_UNDER : DECISION_OPEN;
}

enum trend trend_of(struct estimate estimate, double resolution, double min_effect)
{
    if ((estimate.low > 0 || estimate.high < 0) && fabs(estimate.change) >= min_effect)
        return estimate.change > 0 ? TREND_SLOW : TREND_FAST;
    return estimate.low > -resolution && estimate.high < resolution ? TREND_SAME : TREND_UNDECIDED;
}

#include "harness/driver/tune/acceptance.h"

#include <math.h>

/* A row that is not SLOW must still be shown to be under this budget. */
#define LOSS_BUDGET 0.02

static bool loses(const struct ab_answer *answer)
{
    return answer->trend == TREND_SLOW ||
           decide(answer->found.estimate, LOSS_BUDGET, DEFAULT_TOLERANCE) != DECISION_UNDER;
}

struct acceptance accept_setting(const struct ab_answer *answers, size_t count)
{
    struct acceptance acceptance = {.kind = ACCEPTANCE_UNCONFIRMED};
    double logs = 0;
    bool any_fast = false;
    for (size_t row = count; row-- > 0;) {
        logs += log1p(answers[row].found.estimate.change);
        any_fast |= answers[row].trend == TREND_FAST;
        if (loses(&answers[row]))
            acceptance = (struct acceptance){.kind = ACCEPTANCE_REFUSED, .culprit = row};
    }
    acceptance.diff = expm1(logs / (double)count);
    if (acceptance.kind != ACCEPTANCE_REFUSED && any_fast && acceptance.diff < 0)
        acceptance.kind = ACCEPTANCE_CHANGED;
    return acceptance;
}

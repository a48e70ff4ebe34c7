#include "harness/driver/tune/ruling.h"

#include <math.h>

/* A row that is not SLOW must still be shown to be under this budget. */
#define LOSS_BUDGET 0.02

static bool loses(const struct ab_answer *answer)
{
    return answer->trend == TREND_SLOW ||
           decide(answer->found.estimate, LOSS_BUDGET, DEFAULT_TOLERANCE) != DECISION_UNDER;
}

struct ruling rule_on_rows(const struct ab_answer *answers, size_t count)
{
    struct ruling ruling = {.kind = RULING_UNCONFIRMED};
    double logs = 0;
    bool any_fast = false;
    for (size_t row = count; row-- > 0;) {
        logs += log1p(answers[row].found.estimate.change);
        any_fast |= answers[row].trend == TREND_FAST;
        if (loses(&answers[row]))
            ruling = (struct ruling){.kind = RULING_REFUSED, .culprit = row};
    }
    ruling.diff = expm1(logs / (double)count);
    if (ruling.kind != RULING_REFUSED && any_fast && ruling.diff < 0)
        ruling.kind = RULING_CHANGED;
    return ruling;
}

#include "harness/driver/process/answer.h"

#include "harness/driver/process/child.h"

enum answer answer_after_waiting(const char *awaited, struct timeouts timeouts, bool hung,
                                 struct error *error)
{
    if (interrupted()) {
        error_set(error, "interrupted");
        return INTERRUPTED;
    }
    error_set(error, "hung: no %s within %g s (see --hang-timeout)", awaited, timeouts.silence);
    return hung ? CRASHED : CUT_OFF;
}

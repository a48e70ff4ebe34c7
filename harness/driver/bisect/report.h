/* What `bisect` prints: for each answer, a sentence and the table that bears it out. */
#ifndef HARNESS_DRIVER_BISECT_REPORT_H
#define HARNESS_DRIVER_BISECT_REPORT_H

#include "harness/driver/bisect/line.h"
#include "harness/driver/cli/ab.h"

struct bisect_answer {
    struct culprit_words words;
    struct result *result;
};

/* There is at least one answer. `effort` is the closing sentence. */
bool report_answers(struct invocation *call, struct ab *ab, const struct bisect_answer *answers,
                    size_t count, const char *effort);

#endif

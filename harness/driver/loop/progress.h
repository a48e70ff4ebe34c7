#ifndef HARNESS_DRIVER_LOOP_PROGRESS_H
#define HARNESS_DRIVER_LOOP_PROGRESS_H

#include "results/support/error.h"

/* Starts as {0}. */
struct progress {
    bool quiet, on_screen;
    double due; /* on the monotonic clock */
};

/* Whether it is time for a line: often on a terminal, where it is rewritten, and seldom in a log.
 */
bool progress_is_due(struct progress *progress);

/* The time left may be NAN. */
PRINTF_LIKE(3)
void progress_show(struct progress *progress, double seconds_left, const char *format, ...);

void progress_clear(struct progress *progress);

#endif

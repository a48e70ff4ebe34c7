/* What is kept of all one side's visits to a row. */
#ifndef HARNESS_DRIVER_LOOP_TALLY_H
#define HARNESS_DRIVER_LOOP_TALLY_H

#include "harness/protocol/visit.h"

/* Starts as {0}. */
struct tally {
    /* The first visit, or the first that was not measured, with the counts of all; or NULL.
     * Its series are empty. */
    struct visit *sum;
    struct sample_block *samples[TIMERS + 1]; /* the last is of the clocks */
    unsigned processes, latest_process;
    unsigned later_traces; /* of the same launches as the first; their times are in its means */
    double longest_visit;
};

enum { CLOCK_SERIES = TIMERS };

void tally_add(struct arena *arena, struct tally *tally, const struct visit *visit);

/* False while the row has had no visit, or only one whose times a trace has lengthened. */
bool tally_is_complete(const struct tally *tally);

/* A timer's samples, or the clocks, in the order in which they were taken. */
struct series tally_series(struct arena *arena, const struct tally *tally, int series);

#endif

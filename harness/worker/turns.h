/* The two sides of `ab` take short turns at sampling a row, on one core. The host's speed wanders
 * within milliseconds and differs between cores, and in this way both sides meet the same. */
#ifndef HARNESS_WORKER_TURNS_H
#define HARNESS_WORKER_TURNS_H

#include <stdbool.h>

/* Starts with the first two fields set. Unless turns `are_taken`, these functions do nothing. */
struct turns {
    bool are_taken;
    double (*now)(void);
    unsigned count, samples; /* turns so far, and samples in this one */
    double began, waited;
};

/* Comes before each sample. True if the other side has had a turn meanwhile. */
bool turns_pause_if_due(struct turns *turns);

/* Waits until the other side has all its samples too. */
void turns_end(struct turns *turns);

#endif

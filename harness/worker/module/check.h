/* Calls on poisoned outputs, and the inspection of everything that they could have touched. */
#ifndef HARNESS_WORKER_MODULE_CHECK_H
#define HARNESS_WORKER_MODULE_CHECK_H

#include "harness/worker/module/workspace.h"

enum check_moment { BEFORE_TIMING, DURING_TIMING, AFTER_TIMING };

struct inspection {
    struct workspace *workspace;
    struct side *side;
    bool has_answers; /* in workspace->expected */
    enum check_moment moment;
};

/* The problem's `check` or `device_check`, whichever suits the device; or NULL. */
wm_hook own_check(const struct side *side);

/* After a call whose outputs were right: how far they were from the answers. */
void check_note_errors(const struct inspection *inspection);

/* Each that gives false has ended the row. */

/* Queues the poisoning of the outputs, and the copies into those that start as an input. */
void check_poison(const struct inspection *inspection);
/* An output that the host has no room to keep stays poisoned. */
void check_poison_and_undo(const struct inspection *inspection);
/* Judges what the last call left in the outputs. */
bool check_outputs(const struct inspection *inspection);
/* Poisons, calls, and inspects the guards and the outputs. */
bool check_call(const struct inspection *inspection);
/* Takes the plants out, and ends the row if an input was written to. */
bool check_inputs(const struct inspection *inspection);
/* Ends the row as wrong. */
bool check_reject(const struct inspection *inspection, const char *finding);

#endif

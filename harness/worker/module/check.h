/* One call on poisoned outputs, and the inspection of everything that it could have touched. */
#ifndef HARNESS_WORKER_MODULE_CHECK_H
#define HARNESS_WORKER_MODULE_CHECK_H

#include "harness/worker/module/workspace.h"

enum check_moment { BEFORE_TIMING, AFTER_TIMING };

/* `judge` is the side whose answers are in workspace->expected, or NULL to inspect only the
 * guards. False ends the row. */
bool check_call(struct workspace *workspace, struct side *side, const struct side *judge,
                enum check_moment moment);

/* Takes the plants out, and ends the row if an input was written to. */
bool check_inputs(struct workspace *workspace, struct side *side);

#endif

#ifndef HARNESS_DRIVER_LOOP_SWEEP_H
#define HARNESS_DRIVER_LOOP_SWEEP_H

#include "harness/driver/loop/campaign.h"
#include "harness/driver/plan/plan.h"

/* Measures each row on its own and adds it to the result. Where the campaign was stopped, it
 * gives false, and the result holds the rows that were reached. */
bool sweep_run(struct campaign *campaign, const struct plan *plan, struct result *result,
               struct error *error);

#endif

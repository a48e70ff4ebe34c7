/* From outcomes to the result model. */
#ifndef HARNESS_DRIVER_LOOP_RECORD_H
#define HARNESS_DRIVER_LOOP_RECORD_H

#include "harness/driver/loop/campaign.h"
#include "harness/driver/plan/plan.h"

extern const char *const cache_mode_names[];

/* A result with the campaign's settings and devices, and no rows yet. */
struct result *record_start(const struct campaign *campaign, const char *label, int argc,
                            char **argv);

/* Appends one side of an outcome. */
struct result_row *record_row(const struct campaign *campaign, struct result *result,
                              const struct plan_row *row, const struct outcome *outcome,
                              const struct side_outcome *side);

#endif

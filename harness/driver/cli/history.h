/* What `compare` needs to take a history store as its reference. */
#ifndef HARNESS_DRIVER_CLI_HISTORY_H
#define HARNESS_DRIVER_CLI_HISTORY_H

#include "compare/history/reference.h"
#include "harness/driver/cli/options.h"

/* The target is a struct level_choice. */
extern const struct cli_option baseline_options[];

/* The call's two operands are the store and the candidate. */
bool load_baseline(const struct invocation *call, struct level_choice choice,
                   struct inputs *inputs);

#endif

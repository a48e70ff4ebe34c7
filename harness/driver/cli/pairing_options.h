#ifndef HARNESS_DRIVER_CLI_PAIRING_OPTIONS_H
#define HARNESS_DRIVER_CLI_PAIRING_OPTIONS_H

#include "harness/driver/cli/options.h"

/* The target is a struct result_pairing. */
extern const struct cli_option pairing_options[];

#endif

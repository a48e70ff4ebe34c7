/* What `list` and the listing options of `run` print. */
#ifndef HARNESS_DRIVER_CLI_LISTING_H
#define HARNESS_DRIVER_CLI_LISTING_H

#include "harness/driver/cli/outputs.h"

/* Starts as {0}. */
struct listing {
    bool tables, names, json_benchmarks, json_devices;
};

/* NVBench's options; the target is a struct listing. */
extern const struct cli_option listing_options[];

bool listing_print(struct invocation *call, struct measuring *measuring, struct outputs *outputs,
                   struct listing listing);

#endif

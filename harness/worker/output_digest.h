#ifndef HARNESS_WORKER_OUTPUT_DIGEST_H
#define HARNESS_WORKER_OUTPUT_DIGEST_H

#include "harness/protocol/digest.h"
#include "harness/worker/device/device.h"

/* Appends that of `rule.count` elements in the device's memory. */
void digest_output(struct arena *arena, const struct device *device, const char *memory,
                   struct match_rule rule, struct digests *digests);

#endif

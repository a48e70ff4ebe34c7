#ifndef HARNESS_DRIVER_SHARD_AGREEMENT_H
#define HARNESS_DRIVER_SHARD_AGREEMENT_H

#include "results/result.h"

/* Whether these are the shards of one run, each of them once. The error names the cause. */
bool shards_agree(struct arena *arena, const struct result *const *shards, size_t count,
                  struct error *error);

#endif

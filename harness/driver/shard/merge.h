#ifndef HARNESS_DRIVER_SHARD_MERGE_H
#define HARNESS_DRIVER_SHARD_MERGE_H

#include "results/result.h"

/* The result that one unsharded `run` or `ab` would have given, from at least one shard in any
 * order. Rows keep the GPU that measured them. It shares memory with the shards. */
struct result *shards_merge(struct arena *arena, const struct result *const *shards, size_t count,
                            struct error *error);

#endif

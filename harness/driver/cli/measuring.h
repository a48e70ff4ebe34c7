/* The options and first steps of every command that measures. */
#ifndef HARNESS_DRIVER_CLI_MEASURING_H
#define HARNESS_DRIVER_CLI_MEASURING_H

#include "harness/driver/cli/options.h"
#include "harness/driver/loop/campaign.h"
#include "harness/driver/plan/plan.h"

struct measuring {
    struct selection selection;
    struct campaign *campaign;
    const char *devices;       /* as -d was given; NULL for all */
    struct result_shard shard; /* 0 of 0 unless shard_options are offered and used */
};

struct measuring measuring_defaults(struct arena *arena);

/* The target of both is a struct measuring. */
extern const struct cli_option device_options[], shard_options[];

/* The target of these is the campaign. */
extern const struct cli_option sampling_options[], profile_options[], stopping_options[];

/* Selects among the benchmarks that the call's operands name. */
bool measuring_select(const struct invocation *call, const struct measuring *measuring,
                      struct plan *plan);

/* Lists the plan's rows on the devices asked for. Only a plan that needs a GPU looks for one. */
bool measuring_expand(struct measuring *measuring, struct plan *plan, struct error *error);

/* Selects and expands; a plan with no rows is an error. */
bool measuring_plan(const struct invocation *call, struct measuring *measuring, struct plan *plan);

/* Adds a plan and the settings to a hash: what shards and resumed runs must agree on. */
uint64_t measuring_fingerprint(const struct measuring *measuring, const struct plan *plan,
                               uint64_t hash);

#endif

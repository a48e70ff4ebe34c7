/* The options and first steps of every command that measures. */
#ifndef HARNESS_DRIVER_CLI_MEASURING_H
#define HARNESS_DRIVER_CLI_MEASURING_H

#include "harness/driver/cli/options.h"
#include "harness/driver/loop/loop.h"
#include "harness/driver/plan/shard.h"

/* A list that ends with NULL once it has a word. Starts as {.arena = ...}. */
struct word_list {
    struct arena *arena;
    const char *const *words;
};

option_setter add_word;

struct measuring {
    struct selection selection;
    struct loop *loop;
    const char *devices;       /* as -d was given; NULL for all */
    struct result_shard shard; /* 0 of 0 unless shard_options are offered and used */
    const char *balance;       /* an earlier result, or NULL */
    struct word_list suite_options;
    struct word_list pythons;       /* --python: for both sides, or for REF and then CMP */
    const char *const *suite_words; /* the command line of a suite that its user started, or NULL */
    /* Sampling options: for all benchmarks, and then for each -b of a suite that its user started.
     */
    struct named_texts *scopes;
};

struct measuring measuring_defaults(struct arena *arena);

/* The target of these is a struct measuring. The tables of sampling.h take no target. */
extern const struct cli_option device_options[], shard_options[];
/* Its target is the loop. */
extern const struct cli_option loop_options[];

/* The interpreter that --python gives a side, or NULL. */
const char *measuring_python(const struct measuring *measuring, int side);

/* Takes the sampling options from those that were given. Any step below needs it. */
bool measuring_resolve(const struct invocation *call, struct measuring *measuring);
/* As plan_select, with the sampling options and those for suites. */
bool measuring_select_in(const struct measuring *measuring, struct catalogue *catalogue,
                         bool strict, struct plan *plan, struct error *error);
/* Resolves the options, and selects among the benchmarks that the call's operands name. */
bool measuring_select(const struct invocation *call, struct measuring *measuring,
                      struct plan *plan);
/* Lists the plan's rows on the devices asked for. Only a plan that needs a GPU looks for one. Where
 * nothing is to be measured and there is none, GPU rows are listed with no device. */
bool measuring_expand(struct measuring *measuring, struct plan *plan, bool measures,
                      struct error *error);
/* Selects and expands; a plan with no rows is an error. */
bool measuring_plan(const struct invocation *call, struct measuring *measuring, struct plan *plan);

/* Adds a plan and the settings to a hash: what shards and resumed runs must agree on. */
uint64_t measuring_hash(const struct measuring *measuring, const struct plan *plan, uint64_t hash);
/* Keeps this shard's of `count` rows, which `row_at` gives, or NULL for one that costs nothing.
 * It sets the shard's size, and its hash from the one given. */
bool measuring_keep_shard(struct measuring *measuring, uint64_t hash, void *items, size_t size,
                          size_t *count, const struct plan_row *(*row_at)(const void *item),
                          struct error *error);

#endif

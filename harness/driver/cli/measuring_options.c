/* The option tables of the commands that measure. */
#include "harness/driver/cli/measuring.h"

#include "harness/driver/loop/record.h"

#include <stdlib.h>

enum { MAX_SHARDS = 100000 };

static bool set_shard(void *field, const char *text, struct error *error)
{
    char *rest = NULL;
    int64_t count = 0;
    long index = strtol(text, &rest, 10);
    if (*rest != '/' || !parse_integer(rest + 1, &count) || index < 1 || index > count ||
        count > MAX_SHARDS)
        return FAIL(error, "'%s' is not K/N with K from 1 to N", text);
    *(struct result_shard *)field =
        (struct result_shard){.index = (unsigned)index, .count = (unsigned)count};
    return true;
}

static bool set_cache(void *field, const char *text, struct error *error)
{
    int mode = 0;
    bool known = parse_choice(text, cache_mode_names, &mode, error);
    *(enum cache_mode *)field = known ? (enum cache_mode)mode : CACHE_DIRTY;
    return known;
}

static bool set_criterion(void *field, const char *text, struct error *error)
{
    static const char *const names[] = {"precision", "stdrel", "entropy", "sample-count", NULL};
    int criterion = 0;
    bool known = parse_choice(text, names, &criterion, error);
    *(enum criterion *)field = known ? (enum criterion)criterion : STOP_PRECISION;
    return known;
}

static bool set_samples(void *field, const char *text, struct error *error)
{
    return set_count(field, text, error) &&
           (*(uint64_t *)field <= MAX_SAMPLES ||
            FAIL(error, "a row takes at most %d samples", MAX_SAMPLES));
}

static bool set_amount(void *field, const char *text, struct error *error)
{
    double *amount = field;
    return (parse_real(text, amount) && *amount >= 0) ||
           FAIL(error, "'%s' is not a number of at least 0", text);
}

/* A criterion's parameter selects it, unless another was named. */
static struct stopping_rule *implying(void *field, enum criterion criterion)
{
    struct stopping_rule *rule = field;
    if (rule->criterion == STOP_PRECISION)
        rule->criterion = criterion;
    return rule;
}

static bool set_min_time(void *field, const char *text, struct error *error)
{
    return set_amount(&implying(field, STOP_STDREL)->min_time, text, error);
}

static bool set_max_noise(void *field, const char *text, struct error *error)
{
    return set_percent(&implying(field, STOP_STDREL)->max_noise, text, error);
}

static bool set_max_angle(void *field, const char *text, struct error *error)
{
    return set_amount(&implying(field, STOP_ENTROPY)->max_angle, text, error);
}

static bool set_min_r2(void *field, const char *text, struct error *error)
{
    return set_amount(&implying(field, STOP_ENTROPY)->min_r2, text, error);
}

static bool set_target_samples(void *field, const char *text, struct error *error)
{
    return set_samples(&implying(field, STOP_SAMPLE_COUNT)->target_samples, text, error);
}

const struct cli_option device_options[] = {
    {"devices", 'd', "IDS", "GPUs to use: 0, [0,2] or all (the default)", set_text,
     offsetof(struct measuring, devices)},
    {"device", 0, "IDS", NULL, set_text, offsetof(struct measuring, devices)},
    {0},
};

const struct cli_option shard_options[] = {
    {"shard", 0, "K/N", "measure part K of N; join the parts with merge", set_shard,
     offsetof(struct measuring, shard)},
    {0},
};

#define SETTING(field) offsetof(struct campaign, settings.field)
#define CLOCK_ADVICE "warpmark never changes a GPU's settings; use nvidia-smi"

const struct cli_option sampling_options[] = {
    {"min-samples", 0, "COUNT", "at least this many samples a row (10)", set_samples,
     SETTING(stopping.min_samples)},
    {"timeout", 0, "SECONDS", "stop sampling a row after this long (15)", set_seconds,
     SETTING(stopping.timeout)},
    {"hang-timeout", 0, "SECONDS", "a row this long is an error (--timeout plus 60)", set_seconds,
     offsetof(struct campaign, hang_timeout)},
    {"cache", 0, "MODE", "L2 before a sample: dirty (default), clean or warm", set_cache,
     SETTING(cache)},
    {"seed", 0, "NUMBER", "for the random inputs (1)", set_whole, SETTING(seed)},
    {"throttle-threshold", 0, "PERCENT", "discard samples below this share of the clock (75)",
     set_percent, SETTING(throttle_threshold)},
    {"throttle-recovery-delay", 0, "SECONDS", "pause after a throttled sample (0.05)", set_amount,
     SETTING(throttle_pause)},
    {"disable-blocking-kernel", 0, NULL, "do not hold the stream while queueing", set_flag,
     SETTING(no_gate)},
    {"quiet", 'q', NULL, "print no table and no progress", set_flag,
     offsetof(struct campaign, quiet)},
    {"skip-time", 0, "SECONDS", "rows are cheap here; leave some out with -a", NULL, 0},
    {"run-once", 0, NULL, "use --profile", NULL, 0},
    {"cold-warmup-runs", 0, "COUNT", "the checks before timing are the warm-up", NULL, 0},
    {"cold-max-warmup-walltime", 0, "SECONDS", "the checks before timing are the warm-up", NULL, 0},
    {"batch-target-time", 0, "SECONDS", "a batch lasts about 1 ms; --no-batch skips it", NULL, 0},
    {"lock-gpu-clocks", 0, "RATE", CLOCK_ADVICE, NULL, 0},
    {"lgc", 0, "RATE", CLOCK_ADVICE, NULL, 0},
    {"persistence-mode", 0, "STATE", CLOCK_ADVICE, NULL, 0},
    {"pm", 0, "STATE", CLOCK_ADVICE, NULL, 0},
    {"list", 'l', NULL, "use warpmark list", NULL, 0},
    {"jsonlist-benches", 0, NULL, "use warpmark list --json stdout", NULL, 0},
    {"jsonlist-devices", 0, NULL, "use warpmark list --json stdout", NULL, 0},
    {0},
};

const struct cli_option profile_options[] = {
    {"profile", 0, NULL, "check without timing, for profilers and sanitizers", set_flag,
     SETTING(profile)},
    {0},
};

const struct cli_option stopping_options[] = {
    {"stopping-criterion", 0, "NAME", "precision (default), stdrel, entropy or sample-count",
     set_criterion, SETTING(stopping.criterion)},
    {"min-time", 0, "SECONDS", "stdrel: the least total time (0.5)", set_min_time,
     SETTING(stopping)},
    {"max-noise", 0, "PERCENT", "stdrel: the noise to reach (0.5)", set_max_noise,
     SETTING(stopping)},
    {"max-angle", 0, "DEGREES", "entropy: the steepest slope (0.048)", set_max_angle,
     SETTING(stopping)},
    {"min-r2", 0, "NUMBER", "entropy: the least fit (0.36)", set_min_r2, SETTING(stopping)},
    {"target-samples", 0, "COUNT", "sample-count: how many (100)", set_target_samples,
     SETTING(stopping)},
    {"no-batch", 0, NULL, "leave out the back-to-back time", set_flag, SETTING(no_batch)},
    {0},
};

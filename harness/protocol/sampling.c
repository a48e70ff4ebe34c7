#include "harness/protocol/sampling.h"

#include "results/support/selection.h"

#include <string.h>

const struct sampling default_sampling = {
    .timeout = 15,
    .min_time = 0.5,
    .max_noise = 0.005,
    .max_angle = 0.048,
    .min_r2 = 0.36,
    .target_samples = 100,
    .seed = 1,
    .throttle_threshold = 0.75,
    .throttle_pause = 0.05,
    .warmup_runs = 1,
    .batch_seconds = 1e-3,
};

uint64_t sampling_min_samples(const struct sampling *sampling)
{
    enum { FOR_A_NOISE = 5, AS_IN_NVBENCH = 10 };
    if (sampling->min_samples)
        return sampling->min_samples;
    return sampling->criterion == STOP_PRECISION ? FOR_A_NOISE : AS_IN_NVBENCH;
}

const char *const cache_mode_names[] = {"dirty", "clean", "warm", NULL};
static const char *const criteria[] = {"precision", "stdrel", "entropy", "sample-count", NULL};

static bool set_cache(void *field, const char *text, struct error *error)
{
    int mode = 0;
    bool known = parse_choice(text, cache_mode_names, &mode, error);
    *(enum cache_mode *)field = known ? (enum cache_mode)mode : CACHE_DIRTY;
    return known;
}

static bool set_samples(void *field, const char *text, struct error *error)
{
    return set_count(field, text, error) &&
           (*(uint64_t *)field <= MAX_SAMPLES ||
            FAIL(error, "a row takes at most %d samples", MAX_SAMPLES));
}

/* As in NVBench, a count below 1 means 1. */
static bool set_warmup_runs(void *field, const char *text, struct error *error)
{
    int64_t count = 0;
    return set_count(field, parse_integer(text, &count) && count < 1 ? "1" : text, error);
}

static bool set_number(void *field, const char *text, struct error *error)
{
    return parse_real(text, field) || FAIL(error, "'%s' is not a number", text);
}

static bool set_amount(void *field, const char *text, struct error *error)
{
    return (parse_real(text, field) && *(double *)field >= 0) ||
           FAIL(error, "'%s' is not a number of at least 0", text);
}

/* A criterion is chosen by its name or by any of its parameters. */
static bool choose(struct sampling *sampling, enum criterion criterion, struct error *error)
{
    if (sampling->criterion_is_chosen && sampling->criterion != criterion)
        return FAIL(error, "this is for the criterion %s, but an earlier option chose %s",
                    criteria[criterion], criteria[sampling->criterion]);
    sampling->criterion = criterion;
    sampling->criterion_is_chosen = true;
    return true;
}

static bool set_criterion(void *field, const char *text, struct error *error)
{
    int criterion = 0;
    return parse_choice(text, criteria, &criterion, error) &&
           choose(field, (enum criterion)criterion, error);
}

#define PARAMETER(member, criterion, setter)                                                       \
    static bool set_##member(void *field, const char *text, struct error *error)                   \
    {                                                                                              \
        return choose(field, criterion, error) &&                                                  \
               setter(&((struct sampling *)field)->member, text, error);                           \
    }
PARAMETER(min_time, STOP_STDREL, set_amount)
PARAMETER(max_noise, STOP_STDREL, set_percent)
PARAMETER(max_angle, STOP_ENTROPY, set_amount)
PARAMETER(min_r2, STOP_ENTROPY, set_amount)
PARAMETER(target_samples, STOP_SAMPLE_COUNT, set_samples)

#define FIELD(member) offsetof(struct sampling, member)

const struct cli_option sampling_options[] = {
    {"min-samples", 0, "COUNT",
     "at least this many samples a row (5, or 10 with NVBench's criteria)", set_samples,
     FIELD(min_samples)},
    {"timeout", 0, "SECONDS", "stop sampling a row after this long (15)", set_seconds,
     FIELD(timeout)},
    {"cache", 0, "MODE", "L2 before a sample: dirty (default), clean or warm", set_cache,
     FIELD(cache)},
    {"seed", 0, "NUMBER", "for the random inputs (1)", set_whole, FIELD(seed)},
    {"throttle-threshold", 0, "PERCENT", "discard samples below this share of the clock (75)",
     set_percent, FIELD(throttle_threshold)},
    {"throttle-recovery-delay", 0, "SECONDS", "pause after a throttled sample (0.05)", set_amount,
     FIELD(throttle_pause)},
    {"disable-blocking-kernel", 0, NULL, "do not hold the stream while queueing", set_flag,
     FIELD(no_hold)},
    {"no-device-time", 0, NULL, "do not trace what the device does", set_flag,
     FIELD(no_device_time)},
    {"cold-warmup-runs", 0, "COUNT", "calls before the first sample (1)", set_warmup_runs,
     FIELD(warmup_runs)},
    {"cold-max-warmup-walltime", 0, "SECONDS", "end the warm-up after this long", set_number,
     FIELD(warmup_seconds)},
    {"skip-time", 0, "SECONDS", "skip a row whose last warm-up call is shorter", set_number,
     FIELD(skip_time)},
    {0},
};

const struct cli_option profile_options[] = {
    {"profile", 0, NULL, "call without timing, for profilers and sanitizers", set_flag,
     FIELD(profile)},
    {0},
};

const struct cli_option stopping_options[] = {
    {"stopping-criterion", 0, "NAME", "precision (default), stdrel, entropy or sample-count",
     set_criterion, 0},
    {"min-time", 0, "SECONDS", "stdrel: the least total time (0.5)", set_min_time, 0},
    {"max-noise", 0, "PERCENT", "stdrel: the noise to reach (0.5)", set_max_noise, 0},
    {"max-angle", 0, "DEGREES", "entropy: the steepest slope (0.048)", set_max_angle, 0},
    {"min-r2", 0, "NUMBER", "entropy: the least fit (0.36)", set_min_r2, 0},
    {"target-samples", 0, "COUNT", "sample-count: how many (100)", set_target_samples, 0},
    {"batch-target-time", 0, "SECONDS", "how long to time calls back to back (0.001)", set_seconds,
     FIELD(batch_seconds)},
    {"no-batch", 0, NULL, "leave out the back-to-back time", set_flag, FIELD(no_batch)},
    {0},
};

const struct cli_option *sampling_find(const char *name)
{
    const struct cli_option *const tables[] = {sampling_options, profile_options, stopping_options};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct cli_option *option = tables[i]; option->name; option++)
            if (!strcmp(option->name, name))
                return option;
    return NULL;
}

bool sampling_set(struct sampling *sampling, const char *name, const char *text,
                  struct error *error)
{
    const struct cli_option *option = sampling_find(name);
    return option ? option->set((char *)sampling + option->offset, text, error)
                  : FAIL(error, "there is no such option");
}

void sampling_apply(struct sampling *sampling, struct named_texts options)
{
    struct error ignored;
    for (size_t i = 0; i < options.count; i++) {
        sampling->criterion_is_chosen = false;
        sampling_set(sampling, options.items[i].name, options.items[i].text, &ignored);
    }
}

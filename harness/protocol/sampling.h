/* How a row is sampled. Options travel as they were written, since the worker lays them over
 * those of the benchmark's own source. */
#ifndef HARNESS_PROTOCOL_SAMPLING_H
#define HARNESS_PROTOCOL_SAMPLING_H

#include "harness/protocol/option.h"
#include "harness/protocol/request.h"

#include <stdint.h>

enum cache_mode { CACHE_DIRTY, CACHE_CLEAN, CACHE_WARM };
enum criterion { STOP_PRECISION, STOP_STDREL, STOP_ENTROPY, STOP_SAMPLE_COUNT };
enum { MAX_SAMPLES = 1 << 20 };

struct sampling {
    enum criterion criterion;
    bool criterion_is_chosen; /* another is then refused; clear it to let one override */
    uint64_t min_samples;     /* 0 leaves it to the criterion; see sampling_min_samples */
    double timeout;
    double min_time, max_noise; /* stdrel */
    double max_angle, min_r2;   /* entropy */
    uint64_t target_samples;    /* sample-count */

    enum cache_mode cache;
    uint64_t seed;
    double throttle_threshold; /* of the default SM clock */
    double throttle_pause;
    uint64_t warmup_runs;
    double warmup_seconds, skip_time; /* either is off unless above 0 */
    double batch_seconds;
    bool profile, no_batch, no_hold, no_device_time;
};

extern const struct sampling default_sampling;
extern const char *const cache_mode_names[];

uint64_t sampling_min_samples(const struct sampling *sampling);

/* Their target is a struct sampling. */
extern const struct cli_option sampling_options[], profile_options[], stopping_options[];

/* Any option of those tables; or NULL. */
const struct cli_option *sampling_find(const char *name);
bool sampling_set(struct sampling *sampling, const char *name, const char *text,
                  struct error *error);
/* Sets each option in turn. Errors are ignored, since the options were checked when given. */
void sampling_apply(struct sampling *sampling, struct named_texts options);

#endif

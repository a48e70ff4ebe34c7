/* What the program asks of a worker process, and what comes back. */
#ifndef HARNESS_WORKER_JOB_H
#define HARNESS_WORKER_JOB_H

#include "harness/worker/device/device.h"
#include "harness/worker/stopping.h"

#include <limits.h>

enum { MAX_AXES = 24, MAX_FIGURES = 8, NAME_BYTES = 64, VALUE_BYTES = 256, REASON_BYTES = 1024 };

/* Axes that every benchmark has without declaring them. */
#define OFFSET_AXIS "Offset"
#define SKEW_AXIS "Skew"
#define ELEMENTS_AXIS "Elements"

struct measure_settings {
    struct stopping_rule stopping;
    enum cache_mode cache;
    uint64_t seed;
    double throttle_threshold; /* of the default SM clock */
    double throttle_pause;
    double planted_slowdown; /* extra work for the second side, as a share of the first's time */
    bool profile;            /* check, but do not time */
    bool no_batch, no_gate;
};

struct job_axis {
    char name[NAME_BYTES], value[VALUE_BYTES];
};

struct job_side {
    char module[PATH_MAX];
    struct job_axis axes[MAX_AXES];
    size_t axis_count;
    bool synchronizes; /* already found out */
};

enum job_kind { JOB_SURVEY, JOB_DESCRIBE, JOB_MEASURE };

/* Plain bytes, so that it can be sent as it is. Two sides are timed against each other. */
struct job {
    enum job_kind kind;
    int device; /* or NO_DEVICE */
    struct job_side sides[2];
    size_t side_count;
    struct measure_settings settings;

    /* Which of the row's processes this is. Only round 0 tries the problem's probes and takes CPU
     * and batch times. Odd rounds load the second side first. */
    unsigned round;
    double pair_seconds; /* how long to sample two sides */
    bool own_copies;     /* load one module twice, as if it were two builds */
};

enum warning {
    WARNING_ABOVE_PEAK = 1,
    WARNING_TIMER_FLOOR = 2,
    WARNING_OTHER_STREAM = 4,
    WARNING_SHARED_GPU = 8,
    WARNING_THROTTLED = 16,
    WARNING_TIMED_OUT = 32,
};

struct series {
    float *values;
    size_t count;
};

/* A column that a benchmark added. */
struct figure {
    const char *name;
    double value;
};

struct side_outcome {
    struct series times, clocks; /* from the device's timer, and the SM clock during each */
    struct series cpu_times;     /* of a few calls made one at a time */
    double paired_time;          /* this process's estimate, where there are two sides */
    double batch_time, batch_count;
    double scratch_bytes;
    unsigned warnings;
    bool synchronizes;
    struct figure *figures;
    size_t figure_count;
};

struct outcome {
    enum row_state state;
    enum row_check check;
    char reason[REASON_BYTES];
    char gpu_uuid[UUID_BYTES];
    double elements, bytes_moved, walltime, throttled_samples;
    struct side_outcome sides[2];
};

/* Ends a measured outcome as skipped or as an error; the first reason stands. Always false. */
PRINTF_LIKE(3)
bool outcome_end(struct outcome *outcome, enum row_state state, const char *format, ...);

/* Adds what one side measured in a later process to the first side of `all`. */
void outcome_absorb(struct arena *arena, struct outcome *all, const struct outcome *later,
                    int side);

/* One line of JSON, for the way back from the worker and for the journal. */
const char *outcome_encode(struct arena *arena, const struct outcome *outcome);
bool outcome_decode(struct arena *arena, const char *text, struct outcome *outcome);

void series_add(struct arena *arena, struct series *series, double value);

#endif

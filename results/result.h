/* The result model: what every reader produces and every writer and judge consumes.
 * It lives in the caller's arena. Unknown text is NULL and an unknown number is NAN.
 * Times are seconds and percentages are ratios. */
#ifndef RESULTS_RESULT_H
#define RESULTS_RESULT_H

#include "results/metric.h"
#include "results/statistics/summary.h"
#include "results/statistics/trend.h"

enum axis_type { AXIS_TYPE, AXIS_INT, AXIS_FLOAT, AXIS_STRING };

struct axis_value {
    const char *name; /* as written, with any {ct} */
    enum axis_type type;
    bool pow2;        /* shown as 2^N where the value is one */
    const char *text; /* the whole number for pow2 axes */
};

/* A value of a declared axis. */
struct declared_value {
    const char *text;        /* as in a row's axis_value */
    const char *description; /* of a type, as C++ spells it; NULL does for I8 to F64 */
};

/* An axis as its benchmark declares it, whether or not rows have all its values. */
struct declared_axis {
    const char *name;
    enum axis_type type;
    bool pow2;
    struct declared_value *values;
    size_t value_count;
};

/* What `ab` concluded about one metric of one row. */
struct paired_outcome {
    double ref, cmp;
    double low, high; /* the interval of cmp / ref - 1; infinite where there is none */
    enum trend trend;
    size_t processes;
    double resolution;  /* SAME means an interval within this of zero; 0 where it was not stored */
    const char *method; /* what the change was estimated from, or NULL */
};

/* One side's values in each process; from `ab`, in step with the other side's. */
struct process_values {
    const double *typical, *means; /* `count` of each; either may be NULL */
    size_t count;
    const struct paired_outcome *outcome; /* on the candidate's side of `ab`; otherwise NULL */
};

struct measurement {
    const struct metric *metric;
    double value;                           /* the mean, where there are samples */
    const char *text;                       /* a user's summary may hold this in place of a value */
    struct timing *timing;                  /* NULL for a single value */
    const struct process_values *processes; /* or NULL */
    /* Of a level in a history: another run of the same code is within this share of `value`, 19
     * times in 20. Otherwise 0. */
    double run_margin;
    struct measurement *next;
};

/* How a row was timed. Nothing of it is known where `processes` is 0. */
struct timing_method {
    bool held;      /* the stream was held until the call was queued */
    uint64_t batch; /* calls timed back to back, or samples queued together */
    const char *cache_mode;
    double timer_step, timer_floor;
    uint64_t processes;
    uint64_t checked_calls; /* timed calls whose result was checked */
};

enum work_kind { WORK_KERNEL, WORK_COPY, WORK_SET, WORK_WAIT };

/* One thing that a call does. What does not apply or is unknown is 0 or NULL. */
struct work_item {
    enum work_kind kind;
    const char *name;      /* a kernel's readable name, or a copy's direction */
    double count, seconds; /* in one call */
    unsigned grid[3], block[3];
    unsigned registers;
    uint64_t shared_bytes, local_bytes; /* of a block; of a thread */
    double occupancy;
    const char *limited_by; /* what limits the occupancy */
    double bytes;           /* copied or set in one call */
    const char *code_hash;  /* of a kernel's machine instructions */
    unsigned instructions;
};

enum row_state { ROW_MEASURED, ROW_SKIPPED, ROW_ERROR };
enum row_check { CHECK_UNKNOWN, CHECK_UNCHECKED, CHECK_PASSED, CHECK_FAILED };

#define NO_DEVICE (-1)

struct result_row {
    int device; /* a device's id, or NO_DEVICE for times taken on the CPU alone */
    struct axis_value *axes;
    size_t axis_count;
    const char *label; /* Google Benchmark's; shown, but no part of what the row is */

    enum row_state state;
    const char *reason; /* why it was skipped, or what went wrong */
    /* From `ab`: skipped only because the other side failed, skipped or lacks the row. */
    bool skipped_with_other_side;
    bool unchanged_code; /* from `ab`: skipped because both sides have the same code */
    enum row_check check;
    const char **warnings;
    size_t warning_count;

    struct measurement *measurements; /* a list */
    const float *sample_clocks;       /* one for each GPU sample, or NULL */
    uint64_t throttled_samples;       /* discarded */
    uint64_t stalled_samples;         /* discarded, by release 0.1.0 only */
    double bytes_moved;
    struct timing_method method;
    const char *no_device_time; /* why there is none, or NULL */
    struct work_item *work;
    size_t work_count;
    /* Of every kernel's code and launch, and every copy; NULL unless all of them are known. */
    const char *work_hash;

    size_t plan_index;    /* its place in the unsharded run; the same on both sides of `ab` */
    const char *gpu_uuid; /* set where a merged result's rows come from several GPUs */
};

/* How a benchmark's module was built. */
struct result_build {
    const char *commit, *compiler, *flags, *cccl, *cccl_source;
    const char *type; /* such as Release or Debug */
    const char *module_hash;
    const char *path; /* of the program, from where the command ran */
};

struct result_benchmark {
    const char *name;
    const char *executable;     /* the name of the program that holds it, or NULL */
    struct declared_axis *axes; /* none where only the rows tell */
    size_t axis_count;
    struct result_build build;
    bool result_on_host; /* the timed call ends with its return value on the host */
    struct result_row *rows;
    size_t row_count;
};

/* The numbers are NVBench's device fields; 0 where unknown. */
struct result_device {
    int id;
    const char *name, *uuid;
    int64_t sm_version, ptx_version, sm_default_clock_rate, number_of_sms, max_blocks_per_sm;
    int64_t max_threads_per_sm, max_threads_per_block, registers_per_sm, registers_per_block;
    int64_t global_memory_size, global_memory_bus_peak_clock_rate, global_memory_bus_width;
    int64_t global_memory_bus_bandwidth, l2_cache_size;
    int64_t shared_memory_per_sm, shared_memory_per_block;
    bool ecc_state;
};

/* Part `index` (from 1) of `count`; both 0 for a whole run. */
struct result_shard {
    unsigned index, count;
    size_t plan_rows;      /* rows in all shards together */
    const char *plan_hash; /* equal among shards of one suite, build and settings */
};

/* The rule by which `ab` judged. */
struct result_pairing {
    size_t table_rows; /* rows that share the error rate; 0 in a result that is not from `ab` */
    double confidence, min_effect;
    double resolution;                  /* 0 for the default, which depends on the row's time */
    bool by_event_time, by_device_time; /* what it sampled for; 0.1.0 recorded neither */
    double tolerance; /* a row passes if it is under its budget plus this; 0 before 0.3.0 */
    double floor;     /* seconds by which two processes of the same code differed; 0 if unknown */
};

struct result {
    const char *source; /* the file it was read from, or a label for messages */
    const char *const *argv;
    size_t argc;
    const char *date, *driver, *cpu, *cache_mode;
    const char *commit; /* of the code that was measured, in full */
    bool uncommitted;   /* the working tree differed from that commit */
    /* From Google Benchmark alone. */
    const char *host, *build_type, *cpu_scaling;
    bool from_google;
    const char *seed; /* decimal */
    uint64_t min_samples;
    double timeout;
    struct result_shard shard;
    struct result_pairing pairing;
    const char **notes; /* for the top of a comparison */
    size_t note_count;
    const char **pairs; /* each --pair that `ab` was given */
    size_t pair_count;
    const char **merged_accepts; /* the `accept` lines that the reference's policy already had */
    size_t merged_accept_count;
    struct metric_set metrics; /* for metric_of_summary and metric_of_figure */

    struct result_device *devices;
    size_t device_count;
    struct result_benchmark *benchmarks;
    size_t benchmark_count;

    /* Where one file holds both sides (`ab`, a pasted table), this is Cmp and that is Ref. */
    struct result *reference;
};

/* The returned pointers hold until the next addition to the same parent. */
struct result_benchmark *result_add_benchmark(struct arena *arena, struct result *result,
                                              const char *name);

/* A measured row on NO_DEVICE with every number unknown. */
struct result_row *result_add_row(struct arena *arena, struct result_benchmark *benchmark);

/* Each appends a measurement, whose address holds for good. A NAN value adds none: NULL. */
struct measurement *row_add_value(struct arena *arena, struct result_row *row,
                                  const struct metric *metric, double value);
struct measurement *row_add_timing(struct arena *arena, struct result_row *row,
                                   const struct metric *metric, struct timing timing);
struct measurement *row_add_text(struct arena *arena, struct result_row *row,
                                 const struct metric *metric, const char *text);

/* NULL where the row lacks it. A user's metric may be another result's: its tag or name decides. */
struct measurement *row_find(const struct result_row *row, const struct metric *metric);

/* These give NAN where the row lacks it. */
double row_value(const struct result_row *row, const struct metric *metric);
struct timing row_statistics(const struct result_row *row, const struct metric *metric);

/* GPU time, or CPU time for a row on NO_DEVICE. */
const struct metric *row_time_metric(const struct result_row *row);
const struct timing *row_timing(const struct result_row *row);

/* These give NULL where there is none. Axis names match with or without a {ct}. */
const struct axis_value *row_axis(const struct result_row *row, const char *name);
const struct result_device *result_find_device(const struct result *result, int id);

/* Then its benchmarks need their full names. */
bool result_has_several_executables(const struct result *result);
/* "EXECUTABLE/NAME", or the name alone where no executable is known. */
const char *benchmark_full_name(struct arena *arena, const struct result_benchmark *benchmark);
/* "[0] NVIDIA H100", or "CPU" for NULL. */
const char *device_label(struct arena *arena, const struct result_device *device);

/* False for types and strings, whatever they look like. */
bool axis_value_number(const struct axis_value *value, double *number);

/* N where the value is 2^N on a pow2 axis, otherwise -1. */
int axis_value_exponent(const struct axis_value *value);

/* "2^20" for a power of two on a pow2 axis; otherwise the value as tables show it. */
const char *axis_value_label(struct arena *arena, const struct axis_value *value);

/* "T{ct}=I8 Elements=2^20" */
const char *row_label(struct arena *arena, const struct result_row *row);

#endif

/* The result model: what every reader produces and every writer and judge consumes.
 * It lives in the caller's arena. Unknown text is NULL and an unknown number is NAN.
 * Times are seconds and percentages are ratios. */
#ifndef RESULTS_RESULT_H
#define RESULTS_RESULT_H

#include "results/support/arena.h"

#include <stdint.h>

enum axis_type { AXIS_TYPE, AXIS_INT, AXIS_FLOAT, AXIS_STRING };

struct axis_value {
    const char *name; /* as written, with any {ct} */
    enum axis_type type;
    bool pow2;        /* shown as 2^N where the value is one */
    const char *text; /* the whole number for pow2 axes */
};

struct timing {
    double mean;
    double noise; /* standard deviation over mean; infinite below five samples */
    double min, q1, median, q3, max;
    uint64_t count;
    const float *samples; /* `count` of them, or NULL */
};

/* A column that a benchmark added. */
struct figure {
    const char *name;
    double value;
};

enum row_state { ROW_MEASURED, ROW_SKIPPED, ROW_ERROR };
enum row_check { CHECK_UNKNOWN, CHECK_UNCHECKED, CHECK_PASSED, CHECK_FAILED };

#define NO_DEVICE (-1)

struct result_row {
    int device; /* a device's id, or NO_DEVICE for times taken on the CPU alone */
    struct axis_value *axes;
    size_t axis_count;

    enum row_state state;
    const char *reason; /* why it was skipped, or what went wrong */
    /* From `ab`: skipped only because the other side failed, skipped or lacks the row. */
    bool skipped_with_other_side;
    enum row_check check;
    const char **warnings;
    size_t warning_count;

    struct timing gpu, cpu;
    double batch_time; /* a call's time when calls run back to back */
    uint64_t batch_count;
    double walltime;
    double clock_rate;          /* the mean SM clock in Hz */
    const float *sample_clocks; /* one for each GPU sample, or NULL */
    uint64_t throttled_samples; /* discarded */
    uint64_t stalled_samples;   /* discarded, with a rare stall among them */
    double items_per_second, bytes_per_second, utilization;
    double bytes_moved, scratch_bytes;
    struct figure *figures;
    size_t figure_count;

    /* From `ab`: this side's time in each worker process, in step with the other side's. */
    const double *process_times;
    size_t process_count;

    size_t plan_index;    /* the row's place in the unsharded run */
    const char *gpu_uuid; /* set where a merged result's rows come from several GPUs */
};

/* How a benchmark's module was built. */
struct result_build {
    const char *commit, *compiler, *flags, *cccl, *cccl_source;
    const char *module_hash;
};

struct result_benchmark {
    const char *name;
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

/* The rule by which `ab` stopped, so that its file is judged again by the same one. */
struct result_pairing {
    size_t table_rows; /* rows that share the error rate; 0 in a result that is not from `ab` */
    double confidence, min_effect;
    double resolution; /* 0 for the default, which depends on the row's time */
};

struct result {
    const char *source; /* the file it was read from, or a label for messages */
    const char *const *argv;
    size_t argc;
    const char *date, *driver, *cpu, *cache_mode;
    const char *seed; /* decimal */
    uint64_t min_samples;
    double timeout;
    struct result_shard shard;
    struct result_pairing pairing;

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

/* The GPU's timing, or the CPU's for a row on NO_DEVICE. */
const struct timing *row_timing(const struct result_row *row);

/* These give NULL where there is none. Axis names match with or without a {ct}. */
const struct axis_value *row_axis(const struct result_row *row, const char *name);
const struct figure *row_figure(const struct result_row *row, const char *name);
const struct result_device *result_find_device(const struct result *result, int id);

/* "[0] NVIDIA H100", or "CPU" for NULL. */
const char *device_label(struct arena *arena, const struct result_device *device);

/* Summary statistics, with a copy of the samples. No samples give unknown numbers. */
struct timing timing_from_samples(struct arena *arena, const float *samples, size_t count);

/* False for types and strings, whatever they look like. */
bool axis_value_number(const struct axis_value *value, double *number);

/* N where the value is 2^N on a pow2 axis, otherwise -1. */
int axis_value_exponent(const struct axis_value *value);

/* "2^20" for a power of two on a pow2 axis; otherwise the value as tables show it. */
const char *axis_value_label(struct arena *arena, const struct axis_value *value);

/* "T{ct}=I8 Elements=2^20" */
const char *row_label(struct arena *arena, const struct result_row *row);

#endif

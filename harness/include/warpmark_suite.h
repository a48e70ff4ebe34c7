/* Between warpmark and a suite: an executable whose benchmarks own their data, as NVBench's do.
 * It is for authors of front ends, such as our <nvbench/nvbench.cuh>, not of benchmarks.
 *
 * A suite links nothing of the harness, and works with every release of its WM_ABI_VERSION:
 * - Started by a user, it replaces itself with
 *       warpmark nvbench PATH_OF_SELF COUNT ARGV... OPTION...
 *   where ARGV are the COUNT words that it was started with, its name first, and the OPTIONs are
 *   those that it has not taken for itself.
 * - Started by warpmark, it finds a library's path in the variable WM_SUITE_WORKER, loads it, and
 *   hands its table to the function WM_SUITE_SERVE there. If WM_SUITE_LISTING is set as well, no
 *   row will be run, so it should leave out any set-up that needs a GPU.
 *   When that function returns, the suite ends as any program does, with the status that it got.
 * - It has an ELF section named WM_SUITE_SECTION, by which it is found without being started.
 *
 * Numbers in text are written as in the C locale. */
#ifndef WARPMARK_SUITE_H
#define WARPMARK_SUITE_H

#include "warpmark.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WM_SUITE_WORKER "WARPMARK_SUITE_WORKER"
#define WM_SUITE_LISTING "WARPMARK_SUITE_LISTING"
#define WM_SUITE_SERVE "warpmark_serve_suite"
#define WM_SUITE_SECTION ".warpmark_suite"

typedef struct wm_suite_axis {
    wm_axis_kind kind; /* any but WM_AXIS_TUNING */
    const char *name;
    size_t count;
    const char *const *values;       /* of WM_AXIS_POW2, the numbers and not their exponents */
    const char *const *descriptions; /* of a type axis's values; else NULL */
    const char *follows;             /* an earlier axis that this one advances with, or NULL */
} wm_suite_axis;

typedef struct wm_suite_benchmark {
    bool on_host;
    const char *name;
    size_t axis_count;
    const wm_suite_axis *const *axes; /* the type axes first */
} wm_suite_benchmark;

typedef struct wm_suite_row wm_suite_row;

enum {
    WM_CALL_SYNCHRONIZES = 1, /* it may wait for the GPU */
    WM_CALL_OWN_TIMER = 2,    /* it calls start_timer and stop_timer, once each */
    WM_CALL_NO_BATCH = 4,
    WM_CALL_READS_TIMES = 8 /* its function may read any of the times, so none is left out */
};

typedef struct wm_suite_call {
    unsigned flags;
    bool (*run)(void *context); /* false ends the measuring, as after an exception */
    void *context;
    struct CUstream_st *stream;     /* to time on; NULL is the default stream */
    uint64_t elements, bytes_moved; /* for the rates; 0 where there are none */
} wm_suite_call;

/* Seconds; NAN where it was not measured. */
typedef struct wm_suite_times {
    uint64_t samples, batch_calls;
    double mean, noise, min, max; /* between events, or by the host's clock for a host row */
    double cpu_mean, cpu_noise, batch_mean, walltime;
    const float *values; /* the `samples` times that `mean` is of; they last as long as the row */
    double q1, median, q3;
    double cpu_min, cpu_q1, cpu_median, cpu_q3, cpu_max;
    double batch_walltime;
    double clock_rate, default_clock_rate; /* of the SMs, in Hz */
    double peak_bandwidth;                 /* in bytes a second */
} wm_suite_times;

/* A column of the benchmark's own. Any text but `tag` may be NULL. */
typedef struct wm_suite_summary {
    bool hidden, is_integer;
    const char *tag, *name, *hint, *description;
    const char *text; /* the value, where it is no number */
    double value;
} wm_suite_summary;

/* These copy any text that they are given. */
typedef struct wm_suite_services {
    /* Before `measure`: a sampling option as on the command line, less its dashes; "1" for a flag.
     * Unless it `overrides`, it yields to the command line. One that is unknown gives false. */
    bool (*set_option)(wm_suite_row *, const char *name, const char *value, bool overrides);
    /* Once a row at most. NULL where the row has ended, or `run` gave false. */
    const wm_suite_times *(*measure)(wm_suite_row *, const wm_suite_call *);
    void (*start_timer)(wm_suite_row *);
    void (*stop_timer)(wm_suite_row *);
    void (*add_summary)(wm_suite_row *, const wm_suite_summary *);
    /* Before `measure`: memory that the call writes, for `ab` to compare between its sides. Only
     * the buffer's type, count and tolerances are read. */
    void (*add_output)(wm_suite_row *, const void *memory, const wm_buffer *);
    /* The first reason stands, except that `fail` replaces a skip. */
    void (*skip)(wm_suite_row *, const char *reason);
    void (*fail)(wm_suite_row *, const char *reason);
    /* Said once for the whole result, however many rows repeat it. */
    void (*note)(wm_suite_row *, const char *text);
} wm_suite_services;

struct wm_suite_row {
    const wm_suite_services *services;
    size_t benchmark;           /* its place in the suite's table */
    const char *const *values;  /* one for each axis, in the order of the table */
    int device;                 /* the GPU's id, or -1 for a host benchmark */
    struct CUstream_st *stream; /* a new blocking stream, which lasts until the next row */
    /* The command line's sampling options as set_option takes them: name, value, ..., NULL. */
    const char *const *options;
};

typedef struct wm_suite {
    uint32_t abi_version; /* WM_ABI_VERSION; the first field in every version */
    size_t benchmark_count;
    const wm_suite_benchmark *const *benchmarks;
    /* Calls the benchmark's function, which must measure, skip or fail. It may not throw. */
    void (*run)(wm_suite_row *);
    const char *compiler; /* or NULL */
    long cccl_version;    /* or 0 */
    const char *failure;  /* why the program has no benchmarks to offer, or NULL */
    /* A script's code, which stands in place of the libraries that are loaded; else NULL. */
    const char *const *files;             /* ends with NULL */
    const char *build_type, *build_flags; /* either may be NULL */
} wm_suite;

/* WM_SUITE_SERVE: runs rows until warpmark has no more, and gives the status to exit with. */
typedef int wm_suite_server(const wm_suite *suite);

#ifdef __cplusplus
}
#endif

#endif

/* The one interface to whatever runs a benchmark: a CUDA GPU or the CPU.
 * A process opens one GPU at most. Errors are kept until `wait` reports them. */
#ifndef HARNESS_WORKER_DEVICE_DEVICE_H
#define HARNESS_WORKER_DEVICE_DEVICE_H

#include "harness/protocol/description.h"
#include "harness/protocol/elements.h"
#include "harness/protocol/sampling.h"

enum { BUFFER_ALIGNMENT = 256 };

#define NOT_FOUND UINT64_MAX

struct timer_reading {
    double seconds;
    double clock_rate; /* Hz; 0 where unknown */
};

/* One thing that the GPU did, or one wait of the host's. */
struct activity {
    struct work_item work; /* a kernel's name is mangled; count and seconds are 0 */
    bool is_stamp;         /* one of the two kernels of ours that enclose a timed call */
    uint32_t order;        /* of the API call that began it */
    uint32_t stream;
    uint64_t start, end; /* nanoseconds */
};

struct activities {
    struct activity *items;
    size_t count;
};

struct device {
    bool is_host;
    struct gpu_description gpu;
    struct CUstream_st *stream;
    double timer_floor, timer_step; /* 0 until the sampler has measured them */
    double idle_lag;                /* the least that `wait` takes with nothing to wait for */
    double quiet_probe;             /* seconds; see settle.h */

    /* Aligned to BUFFER_ALIGNMENT; NULL where it does not fit. `mapped` memory lies on the host
     * and is visible to the device. */
    void *(*allocate)(size_t bytes, bool mapped);
    void (*release)(void *memory, size_t bytes, bool mapped);

    /* Queued on the stream. */
    void (*set)(void *memory, int byte, size_t bytes);
    void (*copy)(void *to, const void *from, size_t bytes);
    void (*fill)(void *memory, const struct pattern *pattern);
    void (*flush_cache)(enum cache_mode mode);
    void (*delay)(double seconds);
    void (*start_timer)(void);
    void (*stop_timer)(void);

    /* These wait for the stream. The searches give the first such index, or NOT_FOUND. */
    uint64_t (*checksum)(const void *memory, size_t bytes);
    uint64_t (*find_other_byte)(const void *memory, int byte, size_t bytes);
    uint64_t (*find_mismatch)(const void *actual, const void *expected, const struct match_rule *);
    double (*largest_error)(const void *actual, const void *expected, const struct match_rule *);
    void (*wait_for_stream)(void);

    /* Waits for every stream, and gives the first error so far or NULL. */
    const char *(*wait)(void);

    /* A hold keeps the stream still while work is queued behind it, and gives way by itself after
     * the timeout. Releasing gives false if it had. Both are NULL on the host. */
    void (*hold_stream)(double timeout);
    bool (*release_stream)(void);

    struct timer_reading (*read_timer)(void);

    /* Each gives NULL, or why there is no trace. The activities hold until the next start. These
     * and the next three are NULL on the host. */
    const char *(*start_trace)(void);
    const char *(*stop_trace)(struct activities *activities);
    /* A stopped trace still slows the host's calls, until this. True if there was one to leave. */
    bool (*detach_tracer)(void);
    char *(*demangle)(const char *name); /* to be freed; NULL where it is no C++ name */
    /* From here on, everything is queued on this stream. */
    void (*use_stream)(struct CUstream_st *stream);

    double (*now)(void);
    void (*sleep)(double seconds);
};

/* What the CUDA backend exports, as `warpmark_cuda_backend`. A failure gives its reason. */
struct cuda_backend {
    const char *(*survey)(struct gpu_survey *survey);
    const char *(*open)(int id, struct device *device);
    int (*count_occupants)(const char *uuid); /* -1 where the driver does not say */
};

extern const struct device host_device;

#endif
